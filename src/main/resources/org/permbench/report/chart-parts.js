// What the charts share: colours, axes and tooltips. Users' text only ever enters the page as textContent.
'use strict';

const css = name => getComputedStyle(document.documentElement).getPropertyValue('--' + name).trim();

function palette(index) {
  return css('series').split(/\s+/)[index] ?? `hsl(${(index * 137) % 360}, 45%, ${45 + (index % 3) * 8}%)`;
}

// A variant keeps its colour in every chart.
const variantLabels = JSON.parse(document.body.dataset.labels);
const variantColour = label => palette(variantLabels.indexOf(label));

const brief = value => value.toLocaleString('en-US', { maximumSignificantDigits: value >= 1000 ? 6 : 3 });
const tick = value => value.toLocaleString('en-US', { notation: 'compact', maximumSignificantDigits: 3 });
const distinct = values => [...new Set(values)];

function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

function tooltip(trigger, lines) {
  return {
    trigger,
    confine: true,
    backgroundColor: css('card'),
    borderColor: css('line'),
    textStyle: { color: css('ink'), fontSize: 12 },
    formatter: hovered => element('div', {}, ...lines(hovered).map(text => element('div', {}, text))),
  };
}

function valueAxis(label, more = {}) {
  return {
    type: 'value',
    nameTextStyle: { color: css('muted') },
    axisLine: { show: false },
    axisTick: { show: false },
    axisLabel: { color: css('muted'), formatter: label, hideOverlap: true },
    splitLine: { lineStyle: { color: css('line') } },
    ...more,
  };
}

// From the last of 1, 2, 5, 10, ... below the values to the first above them.
function logAxis(values, label, more = {}) {
  const shown = values.filter(value => value > 0);
  const stops = value => [0.5, 1, 2, 5, 10, 20].map(step => step * 10 ** Math.floor(Math.log10(value)));
  const [least, most] = shown.length ? [Math.min(...shown), Math.max(...shown)] : [1, 1];
  return valueAxis(label, {
    type: 'log',
    min: stops(least).findLast(stop => stop < least / 1.05),
    max: stops(most).find(stop => stop > most * 1.1),
    ...more,
  });
}

// The frame of a chart with one named row for each thing. Names wrap where the page is narrow.
function rowFrame(rows, width, rowHeight) {
  const measure = document.createElement('canvas').getContext('2d');
  measure.font = '12px ' + getComputedStyle(document.body).fontFamily;
  const longest = Math.ceil(Math.max(...rows.map(row => measure.measureText(row).width))) + 4;
  const labelWidth = Math.min(longest, Math.round(width * 0.42));
  const lines = Math.min(3, Math.ceil(longest / labelWidth));
  return {
    height: rows.length * Math.max(rowHeight, 13 * lines + 6) + 40,
    plotWidth: width - labelWidth - 40,
    grid: { left: labelWidth + 12, right: 28, top: 10, bottom: 30 },
    yAxis: {
      type: 'category',
      data: rows,
      inverse: true,
      axisLine: { show: false },
      axisTick: { show: false },
      axisLabel: {
        color: css('ink'),
        interval: 0,
        lineHeight: 13,
        formatter: row => wrap(row, text => measure.measureText(text).width <= labelWidth),
      },
      splitLine: { show: true, lineStyle: { color: css('band') } },
    },
  };
}

// Breaks a name after underscores, slashes and spaces, into at most three lines.
function wrap(text, fits) {
  const lines = [''];
  const pieces = text.split(/(?<=[_/ ])/).flatMap(piece => (fits(piece) ? [piece] : [...piece]));
  for (const piece of pieces) {
    if (fits(lines.at(-1) + piece)) lines[lines.length - 1] += piece;
    else lines.push(piece);
  }
  return lines.slice(0, 3).map(line => line.trim()).join('\n') + (lines.length > 3 ? '…' : '');
}

const stroke = (x1, y1, x2, y2, colour, lineWidth) =>
  ({ type: 'line', shape: { x1, y1, x2, y2 }, style: { stroke: colour, lineWidth } });
const dot = (cx, cy, r, colour) => ({ type: 'circle', shape: { cx, cy, r }, style: { fill: colour } });
