// The report of `stream`, and a stream's part in that of `train`.

function overTimeSection({over_time: {stretch, learning, frozen}, run}) {
  const classifies = run.settings.task === "classify";
  const datasets = [curve("learning", learning, BLUE, learning.length > 1 ? 0 : 3)];
  if (frozen.length > 0) datasets.push(curve("frozen", frozen, RED, frozen.length > 1 ? 0 : 3));
  const about = `The error in each stretch of ${counted(stretch, "sample")}. Each sample was ` +
    "answered before it was learned." +
    (frozen.length > 0 ? " The frozen net is the model as it was at the start." : "");
  const callback = (error) => (classifies ? `${rounded(100 * error)}%` : rounded(error));
  return section("over-time", "Error over time", about, chart("Error against samples", 340, {
    type: "line",
    data: {datasets},
    options: {
      interaction: {mode: "index", intersect: false},
      scales: {
        x: axis("samples", {type: "linear", min: 0, max: run.samples, grid: {display: false},
          ticks: {includeBounds: false, precision: 0, maxTicksLimit: 12}}),
        y: axis(classifies ? "error" : "RMSE", {min: 0, ticks: {callback, maxTicksLimit: 7}}),
      },
      plugins: {
        tooltip: tooltip(({dataset, raw}) => `${dataset.label} ${errorText(raw.y, classifies)}`,
          {title: ([{raw}]) => `up to sample ${grouped(raw.x)}`}),
      },
    },
  }));
}

function streamPage(report) {
  const {run, targets} = report;
  const {count, error} = figuresOf(run);
  const late = run.label_delay > 0 ? ` Labels came ${counted(run.label_delay, "row")} late.` : "";
  return [
    header("stream", report.title, `Target: ${targets.join(", ")}. On ${engineOf(run)}.${late}`,
      definitions("figures", [
        error("stream", "stream_error"), error("frozen", "frozen_error"),
        count("samples", "samples"), count("weights", "weights"),
        count("cycles a sample", "cycles_per_sample"), count("saturations", "saturations"),
        count("matching events", "matched"), count("mismatches", "mismatches")]),
      verdictOf(run), notes(run.notes)),
    report.over_time?.learning.length > 0 && overTimeSection(report),
    report.fits && fitSection(report),
    summarySection(report),
  ];
}
