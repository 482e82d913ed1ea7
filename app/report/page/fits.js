// A regression's answers against its targets.

const PART_COLOURS = {training: GREY, validation: RED, test: BLUE, stream: GREEN};

function fitChart({target, parts}) {
  const datasets = Object.entries(parts).map(([part, pairs]) => ({
    label: part,
    data: pairs.map(([x, y]) => ({x, y})),
    backgroundColor: `${PART_COLOURS[part]}99`,
    borderWidth: 0,
    pointRadius: 2.5,
  }));
  const values = Object.values(parts).flat(2);
  const scale = (text) => axis(`${text} ${shortened(target, 36)}`,
    {suggestedMin: least(values), suggestedMax: greatest(values), ticks: {maxTicksLimit: 7}});
  const diagonal = (pen, {x, y}) => stroke(pen, QUIET, ...[least(values), greatest(values)].map(
    (value) => [x.getPixelForValue(value), y.getPixelForValue(value)]));
  return chart(`Predicted against actual ${target}`, 420, {
    type: "scatter",
    // The first set is drawn on top.
    data: {datasets: datasets.toReversed()},
    options: {
      scales: {x: scale("actual"), y: scale("predicted")},
      plugins: {
        legend: {reverse: true},
        tooltip: tooltip(
          ({raw}) => `actual ${errorText(raw.x, false)}, predicted ${errorText(raw.y, false)}`),
      },
    },
    plugins: [overlay("beforeDatasetsDraw", diagonal)],
  });
}

function fitSection({fits}) {
  return section("fits", "Predicted against actual",
    "In the target's own units. An exact answer lies on the line.",
    html("div", {class: "row"}, fits.map(fitChart)));
}
