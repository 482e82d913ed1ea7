// The report of `sweep`.

/** The axis of one measure. A cost that spans orders of magnitude gets a logarithmic one. */
function sweepAxis(report, measure, values) {
  if (measure === "error") {
    const callback = (error) => (report.classifies ? `${rounded(100 * error)}%` : rounded(error));
    const top = Math.max(greatest(values), report.max_error);
    return axis(`${report.judged_on} ${report.classifies ? "error" : "RMSE"}`, {
      min: least(values) <= top / 4 ? 0 : undefined,
      suggestedMax: report.max_error === null ? undefined : top * 1.02,
      suggestedMin: report.max_error ?? undefined,
      ticks: {callback, maxTicksLimit: 7},
    });
  }
  const title = measure === "area" ? "area, logic cells" : "cycles";
  if (greatest(values) < 30 * least(values)) {
    return axis(title, {ticks: {callback: compact, maxRotation: 0, maxTicksLimit: 7}});
  }
  const afterBuildTicks = (scale) => {
    scale.ticks = scale.ticks.filter(({value}) => /^[13]e/.test(value.toExponential()));
  };
  return axis(title, {type: "logarithmic", afterBuildTicks, ticks: {callback: compact}});
}

/** Names the points, in order, for as long as their labels find room. */
function labelPoints(pen, {x, y}, points) {
  const placed = [];
  pen.setLineDash([]);
  pen.strokeStyle = "#fff";
  pen.lineWidth = 4;
  pen.lineJoin = "round";
  pen.textAlign = "center";
  for (const point of points) {
    const text = shortened(point.values.join(", "), 24);
    const half = pen.measureText(text).width / 2;
    const [left, top] = [x.getPixelForValue(point.x), y.getPixelForValue(point.y) - 14];
    const hides = (other) =>
      Math.abs(other.left - left) < other.half + half + 8 && Math.abs(other.top - top) < 12;
    if (placed.some(hides)) continue;
    placed.push({left, top, half});
    pen.strokeText(text, left, top);
    pen.fillText(text, left, top);
  }
}

function tradeOffChart(report, up, across) {
  const points = report.points
    .filter((point) => ![point.error, point[up], point[across]].includes(null))
    .map((point) => ({...point, x: point[across], y: point[up]}));
  if (points.length === 0) return false;
  const group = (label, colour, pointRadius, wanted) =>
    ({label, data: points.filter(wanted), pointRadius, backgroundColor: colour, clip: false});
  const datasets = [
    group("smallest within the error", GREEN, 7, (point) => point.smallest),
    group("Pareto front", BLUE, 5, (point) => point.pareto && !point.smallest),
    group("others", GREY, 4, (point) => !point.pareto),
  ].filter((dataset) => dataset.data.length > 0);

  const draw = (pen, scales, area) => {
    if (up === "error" && report.max_error !== null) {
      const level = scales.y.getPixelForValue(report.max_error);
      pen.setLineDash([4, 4]);
      stroke(pen, GREEN, [area.left, level], [area.right, level]);
    }
    labelPoints(pen, scales, datasets.flatMap(({data}) => data).filter((point) => point.pareto));
  };
  const scale = (measure) => sweepAxis(report, measure, points.map((point) => point[measure]));
  const facts = ({raw}) => [raw.name, `error ${errorText(raw.error, report.classifies)}`,
    raw.cycles && counted(raw.cycles, "cycle"), raw.area && counted(raw.area, "logic cell")];
  return chart(`${up} against ${across}`, 360, {
    type: "scatter",
    data: {datasets},
    options: {
      layout: {padding: {top: 20, right: 24}},
      scales: {x: scale(across), y: scale(up)},
      plugins: {tooltip: tooltip((item) => facts(item).filter(Boolean))},
    },
    plugins: [overlay("beforeDatasetsDraw", draw)],
  });
}

function sweepPage(report) {
  const charts = [["error", "area"], ["error", "cycles"], ["cycles", "area"]].map(
    ([up, across]) => tradeOffChart(report, up, across));
  return [
    header("sweep", report.title, report.lede,
      report.verdict && html("p", {class: "verdict"}, report.verdict), notes(report.notes)),
    charts.some(Boolean) && section("front", "Error, cycles and area",
      `${report.front} Labels give ${report.keys.join(", ")}.`,
      html("div", {class: "row"}, charts)),
    section("points", "Every point", "",
      table(report.table, report.points.findIndex((point) => point.smallest))),
  ];
}
