// One function for each kind of chart: from its data and width to its height, legend and ECharts option.
'use strict';

const charts = {
  ranges({ rows, ranges }, width) {
    const names = distinct(ranges.map(range => range.name));
    const pitch = names.length > 3 ? 6 : 9;
    const rowHeight = 15 + pitch * names.length;
    const { height, grid, yAxis } = rowFrame(rows, width, rowHeight);
    const values = ranges.flatMap(range => [range.p50, range.p95, range.budget]);
    const budgeted = ranges.some(range => range.budget > 0);
    const renderItem = ({ dataIndex }, api) => {
      const { row, name, p50, p95, budget } = ranges[dataIndex];
      const x = value => api.coord([value, row])[0];
      const middle = api.coord([p50, row])[1];
      const y = middle + pitch * (names.indexOf(name) - (names.length - 1) / 2);
      const children = [stroke(x(p50), y, x(p95), y, variantColour(name), 3), dot(x(p50), y, pitch / 2, variantColour(name))];
      if (budget > 0) children.push(stroke(x(budget), y - pitch / 2 - 3, x(budget), y + pitch / 2 + 3, css('bad'), 2));
      return { type: 'group', children };
    };
    const describe = ({ dataIndex }) => {
      const { row, name, p50, p95, budget } = ranges[dataIndex];
      return [`${name}: ${rows[row]}`, `p50 ${brief(p50)} ms, p95 ${brief(p95)} ms`, budget ? `budget ${budget} ms` : ''];
    };
    return {
      height,
      legend: [...names.map(name => [name, variantColour(name)]), ...(budgeted ? [['budget', css('bad')]] : [])],
      option: {
        grid,
        yAxis,
        xAxis: logAxis(values, value => (value < 1000 ? tick(value) + ' ms' : tick(value / 1000) + ' s')),
        tooltip: tooltip('item', describe),
        series: [{ type: 'custom', renderItem, data: ranges.map(range => [range.p50, range.row]) }],
      },
    };
  },

  // Ratios are drawn by their logarithms, so that twice as slow and twice as fast lie equally far out.
  intervals({ threshold, estimates }, width) {
    const { height, plotWidth, grid, yAxis } = rowFrame(estimates.map(each => each.row), width, estimates.length > 40 ? 16 : 24);
    const colour = verdict => ({ slower: css('bad'), faster: css('good'), same: palette(0) })[verdict] ?? css('muted');
    const logs = ({ estimate, interval }) => [estimate, interval?.low ?? estimate, interval?.high ?? estimate].map(Math.log);
    const farthest = part => Math.max(...estimates.flatMap(each => part(logs(each.ratio))).map(Math.abs));
    // One very wide interval must not squeeze all others, so it may run off the plot.
    const reach = 1.08 * Math.max(2 * threshold, 0.01, Math.min(farthest(all => all), farthest(all => [all[0]]) + 0.7));
    const percent = ratio => (ratio >= 3 || ratio <= 1 / 3
      ? brief(ratio) + '×'
      : (ratio - 1).toLocaleString('en-US', { style: 'percent', signDisplay: 'exceptZero', maximumFractionDigits: 1 }));
    const rule = (ratio, label) => ({
      xAxis: Math.log(ratio),
      lineStyle: { color: css(ratio === 1 ? 'muted' : 'line'), type: 'solid' },
      label: { formatter: () => label, position: 'end', color: css('muted') },
    });
    const renderItem = ({ dataIndex }, api) => {
      const { ratio, verdict } = estimates[dataIndex];
      const [[x, y], [low], [high]] = logs(ratio).map(log => api.coord([Math.max(-reach, Math.min(reach, log)), dataIndex]));
      return { type: 'group', children: [stroke(low, y, high, y, colour(verdict), 2), dot(x, y, 4, colour(verdict))] };
    };
    const describe = ({ dataIndex }) => [estimates[dataIndex].row, estimates[dataIndex].text, estimates[dataIndex].verdict];
    return {
      height,
      legend: [
        ...distinct(estimates.map(each => each.verdict)).map(verdict => [verdict, colour(verdict)]),
        [`within ${brief(100 * threshold)}%`, css('line')],
      ],
      option: {
        grid,
        yAxis,
        xAxis: { type: 'value', min: -reach, max: reach, show: false },
        tooltip: tooltip('item', describe),
        series: [
          {
            type: 'line',
            data: [],
            markArea: {
              silent: true,
              itemStyle: { color: css('line'), opacity: 0.6 },
              data: [[{ xAxis: Math.log(Math.max(1e-3, 1 - threshold)) }, { xAxis: Math.log(1 + threshold) }]],
            },
            markLine: {
              silent: true,
              symbol: 'none',
              precision: 6,
              data: ratioTicks(reach, plotWidth).map(ratio => rule(ratio, percent(ratio))),
            },
          },
          { type: 'custom', z: 10, renderItem, data: estimates.map((each, row) => [Math.log(each.ratio.estimate), row]) },
        ],
      },
    };
  },

  lines({ x, y, lines, budget }) {
    const scale = xScales[x.scale];
    const place = ([at, value]) => ({ value: [scale.place(at), y.scale === 'log' && value <= 0 ? null : value], at });
    const points = lines.flatMap(line => line.points);
    const yName = { name: y.name, nameGap: 12 };
    const series = lines.map(({ name, points: own }) => ({
      type: 'line',
      name,
      color: variantColour(name),
      data: own.map(place),
      symbol: 'circle',
      symbolSize: 5,
      showSymbol: own.length <= 12,
    }));
    const knees = lines.filter(line => line.knee).map(({ name, knee }) => ({
      type: 'scatter',
      data: [place(knee)],
      symbolSize: 13,
      itemStyle: { color: 'transparent', borderColor: variantColour(name), borderWidth: 2, opacity: 1 },
      label: { show: lines.length <= 2, position: 'top', formatter: 'knee', color: css('muted') },
    }));
    if (budget > 0) {
      series[0].markLine = {
        silent: true,
        symbol: 'none',
        precision: 6,
        lineStyle: { color: css('bad'), type: 'dashed' },
        label: { formatter: `p95 budget ${budget} ms`, position: 'insideStartTop', color: css('bad') },
        data: [{ yAxis: budget }],
      };
    }
    const describe = hovered => [
      `${x.name}: ${brief(hovered[0].data.at)}`,
      ...hovered
        .filter(each => each.seriesType === 'line' && each.value[1] !== null)
        .map(each => `${each.seriesName}: ${brief(each.value[1])} ${y.name}`),
    ];
    return {
      height: 270,
      legend: [...lines.map(line => [line.name, variantColour(line.name)]), ...(knees.length > 2 ? [['○ knee']] : [])],
      option: {
        grid: { left: 48, right: 22, top: 34, bottom: 46 },
        xAxis: valueAxis(scale.label, {
          name: x.name,
          nameLocation: 'middle',
          nameGap: 26,
          ...scale.axis(points.map(point => scale.place(point[0]))),
        }),
        yAxis: y.scale === 'log' ? logAxis([...points.map(point => point[1]), budget], tick, yName) : valueAxis(tick, yName),
        tooltip: tooltip('axis', describe),
        series: [...series, ...knees],
      },
    };
  },

  stacks({ unit, rows, parts }, width) {
    const { height, plotWidth, grid, yAxis } = rowFrame(rows, width, rows.length > 30 ? 16 : rows.length > 2 ? 26 : 44);
    const colour = (name, index) => (name === 'other' ? css('line') : palette(index));
    const describe = hovered => [
      hovered[0].name,
      ...hovered.filter(each => each.value > 0).map(each => `${each.seriesName}: ${brief(each.value)}${unit}`),
    ];
    return {
      height,
      legend: parts.flatMap(({ name, values }, index) => (values.some(value => value > 0) ? [[name, colour(name, index)]] : [])),
      option: {
        grid,
        yAxis,
        xAxis: valueAxis(value => tick(value) + unit, { max: unit === '%' ? 100 : null, splitNumber: plotWidth < 300 ? 2 : 5 }),
        tooltip: tooltip('axis', describe),
        series: parts.map(({ name, values }, index) =>
          ({ type: 'bar', stack: 'all', name, color: colour(name, index), barMaxWidth: 24, data: values })),
      },
    };
  },
};

const wholeSteps = places =>
  ({ min: Math.floor(Math.min(...places)), max: Math.ceil(Math.max(...places) - 1e-9), interval: 1 });

// Where a value goes on a horizontal axis, and what a place there is called.
const xScales = {
  linear: { place: value => value, label: tick, axis: () => ({ minInterval: 1 }) },
  clients: { place: Math.log2, label: place => String(2 ** place), axis: wholeSteps },
  nines: {
    place: percentile => -Math.log10(1 - percentile / 100),
    label: place => Number((100 - 100 / 10 ** place).toFixed(4)) + '%',
    axis: wholeSteps,
  },
};

// Round ratios on both sides of 1, far enough apart to be labelled.
function ratioTicks(reach, plotWidth) {
  const gap = Math.max(reach / 5, (2 * reach * 48) / plotWidth);
  const above = [1.005, 1.01, 1.02, 1.05, 1.1, 1.2, 1.3, 1.5, 2, 3, 5, 10, 20, 50, 100, 1e3, 1e4];
  const below = [0.995, 0.99, 0.98, 0.95, 0.9, 0.8, 0.7, 0.5, 0.3, 0.2, 0.1, 0.05, 0.02, 0.01, 1e-3, 1e-4];
  const spaced = ratios => ratios.reduce(
    (kept, ratio) => (Math.abs(Math.log(ratio / kept.at(-1))) >= gap && Math.abs(Math.log(ratio)) <= reach ? [...kept, ratio] : kept),
    [1]);
  return distinct([...spaced(above), ...spaced(below)]);
}
