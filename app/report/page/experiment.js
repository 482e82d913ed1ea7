// The report of `experiment`.

/** Means with their intervals. Each subset is a list of rows to bracket. */
function estimateChart(title, conditions, estimateOf, subsets = []) {
  const estimates = conditions.map(estimateOf);
  const step = 22;
  const draw = (pen, {x, y}, area) => {
    estimates.forEach(({mean, margin}, row) => {
      const level = y.getPixelForValue(row);
      const ends =
        [Math.max(mean - margin, 0), mean + margin].map((end) => x.getPixelForValue(end));
      stroke(pen, INK, [ends[0], level], [ends[1], level]);
      for (const end of ends) stroke(pen, INK, [end, level - 4], [end, level + 4]);
    });
    subsets.forEach((rows, index) => {
      const edge = area.right + step * (index + 1) - 6;
      const top = y.getPixelForValue(least(rows)) - 10;
      const bottom = y.getPixelForValue(greatest(rows)) + 10;
      stroke(pen, INK, [edge - 6, top], [edge, top], [edge, bottom], [edge - 6, bottom]);
      const letter = String.fromCharCode(97 + (index % 26)) + (Math.floor(index / 26) || "");
      pen.fillText(letter, edge + 4, (top + bottom) / 2);
    });
  };
  return bars({
    description: `${title} in each condition`,
    names: conditions.map((condition) => condition.name),
    values: estimates.map((estimate) => estimate.mean),
    x: axis(title, {suggestedMax: greatest(estimates.map(({mean, margin}) => mean + margin))}),
    label: (row) => `${rounded(estimates[row].mean)} ± ${rounded(estimates[row].margin)}`,
    room: step * subsets.length + 12,
    draw,
  });
}

function targetSection(target, index) {
  const order = [...target.conditions].sort((one, other) => one.epochs.mean - other.epochs.mean);
  const subsets = target.subsets.map(
    (subset) => subset.map((condition) => order.indexOf(target.conditions[condition])));
  const tested = order.filter((condition) => condition.test_error);
  const scale = target.classifies ? 100 : 1;
  const testError = ({test_error: {mean, margin}}) =>
    ({mean: scale * mean, margin: scale * margin});
  const about = "Means, with their 95% confidence intervals (Student's t)." +
    (subsets.length > 0 ? " Conditions within one bracket do not differ significantly in epochs " +
      "(Welch's t-test on every pair, with Holm's correction, at 5%)." : "");
  return section(`target-${index + 1}`, target.name, about,
    estimateChart("epochs to learn", order, (condition) => condition.epochs, subsets),
    table(target.table),
    tested.length > 0 && [html("br"),
      estimateChart(target.classifies ? "test error, %" : "test RMSE", tested, testError)]);
}

function experimentPage({title, about, seeds, targets}) {
  return [header("experiment", title, `${about} Seeds ${seeds[0]} to ${seeds[1]}.`),
    targets.map(targetSection)];
}
