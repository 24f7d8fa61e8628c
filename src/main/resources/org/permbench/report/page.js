// Shows one option of each choice, and draws the charts that are on show.
'use strict';

const drawn = new Map();

function draw(figure) {
  const previous = drawn.get(figure);
  previous?.chart.dispose();
  figure.replaceChildren(figure.firstElementChild);
  const plot = figure.appendChild(element('div', { role: 'img', ariaLabel: figure.textContent }));
  const { height, legend, option } = charts[figure.dataset.kind](JSON.parse(figure.dataset.chart), plot.clientWidth);
  plot.style.height = height + 'px';
  plot.before(element('div', { className: 'legend' }, ...legend.map(([name, colour]) =>
    element('span', {}, colour ? element('i', { style: 'background:' + colour }) : '', name))));
  const chart = echarts.init(plot, null, { renderer: 'svg' });
  chart.setOption({ animation: false, textStyle: { fontFamily: getComputedStyle(document.body).fontFamily }, ...option });
  drawn.set(figure, { chart, look: look(figure) });
}

// A chart is drawn again when this changes.
const look = figure => figure.clientWidth + css('ink');

function drawVisible() {
  for (const figure of document.querySelectorAll('figure')) {
    if (!figure.closest('[hidden], details:not([open])') && drawn.get(figure)?.look !== look(figure)) draw(figure);
  }
}

const optionsOf = choice => [...choice.children].filter(child => 'option' in child.dataset);

function select(choice, title) {
  const options = optionsOf(choice);
  if (!options.some(option => option.dataset.option === title)) return;
  options.forEach(option => { option.hidden = option.dataset.option !== title; });
  for (const control of choice.querySelectorAll(':scope > .picker > *')) {
    if (control.matches('select')) control.value = title;
    if (control.matches('button')) control.ariaPressed = String(control.textContent === title);
  }
}

// Choices of one name move together, and the one that was used stays where it is on the screen.
function choose(choice, title) {
  const top = choice.getBoundingClientRect().top;
  for (const other of document.querySelectorAll('.choice')) {
    if (other.dataset.name === choice.dataset.name) select(other, title);
  }
  drawVisible();
  scrollBy(0, choice.getBoundingClientRect().top - top);
}

function addPicker(choice) {
  const { name } = choice.dataset;
  const titles = optionsOf(choice).map(option => option.dataset.option);
  const controls = titles.length <= 8
    ? titles.map(title => element('button', { onclick: () => choose(choice, title) }, title))
    : [element('select', { ariaLabel: name, onchange: event => choose(choice, event.target.value) },
      ...titles.map(title => element('option', { value: title }, title)))];
  choice.prepend(element('div', { className: 'picker' }, element('span', {}, name), ...controls));
  select(choice, titles[0]);
}

// A lone option needs a picker only to say which of several it is.
const choices = [...document.querySelectorAll('.choice')];
const contested = new Set(choices.filter(choice => optionsOf(choice).length > 1).map(choice => choice.dataset.name));
choices.filter(choice => contested.has(choice.dataset.name)).forEach(addPicker);

// Where the page is narrow, a row's name may wrap after an underscore.
for (const cell of document.querySelectorAll('td:first-child')) {
  const name = cell.firstChild;
  name?.replaceWith(...name.textContent.split(/(?<=[_/])/).flatMap(piece => [piece, element('wbr')]));
}

drawVisible();
addEventListener('resize', drawVisible);
document.addEventListener('toggle', drawVisible, true);
matchMedia('(prefers-color-scheme: dark)').addEventListener('change', drawVisible);
