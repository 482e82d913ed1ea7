// Charts, on Chart.js.

Chart.defaults.animation = false;
Chart.defaults.maintainAspectRatio = false;
Chart.defaults.locale = "en-US";
Chart.defaults.color = QUIET;
Chart.defaults.borderColor = RULE;
Chart.defaults.font.family = getComputedStyle(document.body).fontFamily;
Chart.defaults.plugins.legend.align = "end";
Chart.defaults.plugins.legend.position = "bottom";
Chart.defaults.plugins.legend.onClick = null;
Chart.defaults.plugins.legend.labels.boxWidth = 12;

/** A chart can measure its box only once that is in the page. */
const waitingCharts = [];

function chart(description, height, config) {
  const canvas = html("canvas", {role: "img", "aria-label": description});
  waitingCharts.push(() => new Chart(canvas, config));
  return html("div", {class: "chart", style: `height: ${height}px`}, canvas);
}

const axis = (text, more = {}) => ({title: {display: true, text}, ...more});
const categoryAxis = () => ({grid: {display: false}, ticks: {color: INK, autoSkip: false}});
const tooltip = (label, more = {}) => ({displayColors: false, callbacks: {label, ...more}});

const curve = (label, data, colour, pointRadius) => ({
  label, data, pointRadius, borderColor: colour, backgroundColor: colour, borderWidth: 1.75,
  clip: false,
});

/** A plugin that draws on a chart, at the moment that Chart.js calls `hook`. */
function overlay(hook, draw) {
  return {
    id: hook,
    [hook](drawn) {
      const pen = drawn.ctx;
      pen.save();
      pen.font = `11px ${Chart.defaults.font.family}`;
      pen.textBaseline = "middle";
      pen.fillStyle = QUIET;
      draw(pen, drawn.scales, drawn.chartArea);
      pen.restore();
    },
  };
}

function stroke(pen, colour, ...points) {
  pen.strokeStyle = colour;
  pen.beginPath();
  for (const [x, y] of points) pen.lineTo(Math.round(x) + 0.5, Math.round(y) + 0.5);
  pen.stroke();
}

/** Horizontal bars, one for each name. `draw` adds to them. */
function bars({description, names, values, x, label, room = 0, draw}) {
  return chart(description, 64 + 30 * names.length, {
    type: "bar",
    data: {
      labels: names.map((name) => shortened(name, 36)),
      datasets: [{data: values, backgroundColor: "#7fa8d9", barThickness: 18}],
    },
    options: {
      indexAxis: "y",
      layout: {padding: {right: room}},
      scales: {x, y: categoryAxis()},
      plugins: {legend: {display: false}, tooltip: tooltip((item) => label(item.dataIndex))},
    },
    plugins: [overlay("afterDatasetsDraw", draw)],
  });
}
