// What the charts share: colours, axes and tooltips. Users' text only ever enters the page as textContent.
'use strict';

const css = name => getComputedStyle(document.documentElement).getPropertyValue('--' + name).trim();

function palette(index) {
  const colours = css('series').split(/\s+/);
  return colours[index % colours.length];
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

// Whole powers of ten around the values.
function logAxis(values, label, more = {}) {
  const logs = values.filter(value => value > 0).map(Math.log10);
  const low = Math.floor(Math.min(...logs, 9));
  const high = Math.max(low + 1, Math.ceil(Math.max(...logs) + 0.02));
  return valueAxis(label, {
    type: 'log',
    min: 10 ** low,
    max: 10 ** high,
    minorTick: { splitNumber: 9 },
    minorSplitLine: { show: high - low <= 3, lineStyle: { color: css('band') } },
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
