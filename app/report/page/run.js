// The report of `train` and `verify`.

const PHASES = {
  solve: "pseudo-inverse",
  outputs: "descent of the output weights",
  validate: "validation",
  residuals: "residuals for the pool",
  seed: "seeding the pool",
  candidates: "descent of the candidates",
  install: "installing winners",
  recall: "recalling resumed neurons",
  open: "reading the record",
  load: "loading and growing the net",
  save: "saving the net",
  decay: "weight decay",
  epoch: "descent of the whole net",
  stream: "streaming",
  stalls: "waiting for the stalled bus",
  stream_and_stalls: "streaming, and the stalled bus",
};

const engineOf = ({settings: {engine, chip}}) =>
  `the ${engine} engine${engine === "float" ? "" : `, chip ${chip}`}`;

/** Each gives a name and a value, or false if the run has no such figure. */
function figuresOf(run) {
  const classifies = run.settings.task === "classify";
  return {
    count: (name, key) => run[key] != null && [name, grouped(run[key])],
    error: (name, key) => run[key] != null &&
      [`${name} ${classifies ? "error" : "RMSE"}`, errorText(run[key], classifies)],
  };
}

const verdictOf = (run) => [
  run.mismatches === 0 &&
    html("p", {class: "verdict"}, "The RTL matched the reference in every event, bit for bit."),
  notes(run.mismatch ? ["The RTL and the reference differ, so there is no net to show."] : []),
];

const summarySection = ({summary, run}) => section("summary", "The run", "",
  html("pre", {}, summary), definitions("settings", Object.entries(run.settings)));

function runHeader({title, run, notes: dataNotes}) {
  const {settings, problem} = run;
  const lede = `Target: ${problem.targets.join(", ")}. ${counted(problem.inputs, "input")}, ` +
    `${counted(problem.train_rows, "training row")}. ${settings.algo.toUpperCase()} on ` +
    `${engineOf(run)}, seed ${run.seed}.`;
  const {count, error} = figuresOf(run);
  return header("matched" in run ? "verify" : "train", title, lede,
    definitions("figures", [
      error("training", "train_error"), error("validation", "validation_error"),
      error("test", "test_error"), error("baseline", "baseline_error"),
      error("stream", "stream_error"),
      count(settings.algo === "kbcc" ? "recruits" : "hidden neurons", "hidden"),
      count("epochs", "epochs"), count("cycles", "cycles"), count("saturations", "saturations"),
      count("matching events", "matched"), count("mismatches", "mismatches")]),
    verdictOf(run), notes([...dataNotes, ...run.notes]));
}

/** A line at each installation, with as many of their numbers as fit. */
function installationMarks(installed, kept) {
  return overlay("beforeDatasetsDraw", (pen, scales, area) => {
    pen.textAlign = "center";
    let free = -Infinity;
    for (const [neuron, epoch] of installed) {
      const x = scales.x.getPixelForValue(epoch);
      pen.setLineDash(neuron > kept ? [2, 3] : []);
      stroke(pen, neuron > kept ? "#ccd3db" : "#dde2e8", [x, area.top - 4], [x, area.bottom]);
      if (x < free) continue;
      pen.fillText(neuron, x, area.top - 13);
      free = x + 24;
    }
  });
}

function curveSection({curves, run}) {
  const wholeNet = run.settings.descent === "whole_net";
  // The net's error stands still while candidates train.
  const held = curves.training.flatMap((point, index) => {
    const before = curves.training[index - 1];
    const isAfterPool = !wholeNet && before && before.hidden !== point.hidden;
    return isAfterPool ? [{...before, x: point.x - 1}, point] : [point];
  });
  const validates = curves.validation.length > 0;
  const datasets = [curve("training", held, BLUE, held.length > 1 ? 0 : 3)];
  if (validates) datasets.unshift(curve("validation", curves.validation, RED, 2.5));
  const start = held[0].x - 1;
  const lowest = least(held.map((point) => point.y));
  const dropped = curves.installed.some(([neuron]) => neuron > run.hidden);
  const about = (wholeNet
    ? "The error of the outputs after each round, on their own scale. A numbered line marks where " +
      "the net grew to so many neurons. The last descent learns all rows, with noise on."
    : "The error of the outputs, on their own scale of −1 to 1. It stands still while " +
      "candidates train. Each numbered line marks an added neuron.") +
    (dropped ? ` The net that is kept has ${run.hidden}; the dotted ones were dropped.` : "") +
    (run.settings.engine === "rtl" ? " The record of the passes comes from a replay on the " +
      "fixed engine, which gave the same net as the RTL." : "");
  return section("curves", "Learning", about, chart("Error against epochs", 340, {
    type: "line",
    data: {datasets},
    options: {
      layout: {padding: {top: 24, right: 8}},
      interaction: {mode: "nearest", intersect: false},
      scales: {
        x: axis("epoch", {type: "linear", min: start, max: run.epochs, grid: {display: false},
          ticks: {includeBounds: false, precision: 0, maxTicksLimit: 12}}),
        y: axis("RMSE", {grace: "3%", ticks: {maxTicksLimit: 7},
          min: lowest < 0.1 ? 0 : undefined}),
      },
      plugins: {
        legend: {display: validates, reverse: true},
        tooltip: tooltip(
          ({dataset, raw}) =>
            `${dataset.label} ${rounded(raw.y)}, ${counted(raw.hidden, "neuron")}`,
          {title: ([{raw}]) => `epoch ${grouped(raw.x)}`}),
      },
    },
    plugins: [installationMarks(curves.installed, run.hidden)],
  }));
}

function confusionTable(part, counts, classes) {
  const cell = (count, total, isRight) => {
    const depth = count > 0 ? 0.1 + 0.45 * Math.sqrt(count / total) : 0;
    const colour = `rgba(${isRight ? "38, 103, 181" : "209, 73, 46"}, ${depth.toFixed(2)})`;
    return html("td", {style: `background: ${colour}`}, count > 0 && grouped(count));
  };
  const heading = (name) => html("th", {title: name}, name);
  const line = (row, truth) => (truth < classes.length || sum(row) > 0) && html("tr", {},
    heading(classes[truth] ?? "(not in training)"),
    row.map((count, answer) => cell(count, sum(row), answer === truth)));
  return html("div", {class: "scroll"}, html("table", {class: "confusion"},
    html("caption", {}, counted(sum(counts.flat()), `${part} row`)),
    html("tr", {}, html("th"), classes.map(heading)), counts.map(line)));
}

function confusionSection({confusion, classes}) {
  return section("confusion", "Confusion", "A row is the true class; a column is the net's answer.",
    html("div", {class: "row"},
      Object.entries(confusion).map(([part, counts]) => confusionTable(part, counts, classes))));
}

function recallSection({run, classes}) {
  const judged = classes.filter((name) => Object.hasOwn(run.recall, name));
  const part = run.test_error === null ? "validation" : "test";
  return section("recall", "Recall",
    `The share of each class's ${part} rows that the net found. Always giving the commonest ` +
    `class would misclassify ${errorText(run.baseline_error, true)} of those rows.`,
    table([["class", ...judged],
      ["recall", ...judged.map((name) => errorText(run.recall[name], true))]]));
}

function cycleSection({cycles}) {
  const values = Object.values(cycles);
  const label = (index) =>
    `${grouped(values[index])} (${((100 * values[index]) / sum(values)).toFixed(1)}%)`;
  return section("cycles", "Cycles by phase",
    `Where the ${grouped(sum(values))} cycles from START to the interrupt went.`, bars({
      description: "Cycles by phase",
      names: Object.keys(cycles).map((phase) => PHASES[phase] ?? phase),
      values,
      x: axis("cycles", {ticks: {callback: compact}}),
      label,
      room: 140,
      draw: (pen, {x, y}) => values.forEach((value, index) =>
        pen.fillText(label(index), x.getPixelForValue(value) + 6, y.getPixelForValue(index))),
    }));
}

function powerOfTwo(exponent) {
  if (exponent >= 0 && exponent <= 12) return String(2 ** exponent);
  return `2${[...String(exponent)].map((digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[digit] ?? "⁻").join("")}`;
}

function rangeSection({ranges, run}) {
  const held = (range) => [-range.fraction, range.bits - 1 - range.fraction];
  const seen = (range) => [Math.log2(range.least), Math.log2(range.greatest)];
  const bulk = (range) =>
    [Math.max(range.bulk[0], seen(range)[0]), Math.min(range.bulk[1], seen(range)[1])];
  const atLimit = (range) => range.greatest >= 2 ** held(range)[1] - 2 ** -range.fraction;
  const layer = (label, span, barThickness, backgroundColor) =>
    ({label, data: ranges.map(span), barThickness, backgroundColor, grouped: false,
      minBarLength: 2});
  const column = (heading, cell) => [heading, ...ranges.map(cell)];
  const about =
    "The sizes of the values other than zero, against what each number format can hold." +
    (run.settings.engine === "float"
      ? " This run was in floating point; the formats are those that a chip would give it." : "");
  return section("ranges", "Value ranges", about,
    chart("Value ranges against the number formats", 96 + 34 * ranges.length, {
      type: "bar",
      data: {
        labels: ranges.map((range) => range.name),
        datasets: [layer("middle 90%, to the octave", bulk, 12, BLUE),
          layer("least to greatest", seen, 2, INK), layer("the format", held, 24, "#e2e7ed")],
      },
      options: {
        indexAxis: "y",
        scales: {x: axis("size", {ticks: {stepSize: 4, callback: powerOfTwo}}), y: categoryAxis()},
        plugins: {tooltip: {enabled: false}},
      },
    }),
    table([
      column("", (range) => range.name),
      column("bits", (range) => String(range.bits)),
      column("fraction bits", (range) => String(range.fraction)),
      column("limit", (range) => powerOfTwo(held(range)[1])),
      column("greatest", (range) => rounded(range.greatest)),
      column("zeros", (range) => `${((100 * range.zeros) / range.count).toFixed(1)}%`),
      column("spare bits", (range) => (atLimit(range) ? "none: reaches the limit"
        : String(held(range)[1] - 1 - Math.floor(seen(range)[1])))),
    ]));
}

function runPage(report) {
  const learned = "cascade" in report;
  return [
    runHeader(report),
    learned && [
      report.curves.training.length > 0 && curveSection(report),
      report.over_time?.learning.length > 0 && overTimeSection(report),
      report.fits && fitSection(report),
      report.maps && mapSections(report),
      cascadeSection(report.cascade),
      report.run.recall && recallSection(report),
      report.classes.length > 0 && confusionSection(report),
      report.cycles && cycleSection(report),
      rangeSection(report),
    ],
    summarySection(report),
  ];
}
