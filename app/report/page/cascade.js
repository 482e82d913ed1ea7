// The net as a lattice. Each unit's value runs along a line to the right; each recruit and output
// sums a line that comes up from below; a weight sits where two lines cross.

const MOST_INPUT_LINES = 24;

/** The lines from the bottom up. Each carries `count` units from `first`; `recruit` makes it. */
function linesOf(cascade) {
  const inputs = cascade.inputs;
  const shown = inputs.length > MOST_INPUT_LINES ? MOST_INPUT_LINES - 1 : inputs.length;
  const lines = ["bias", ...inputs.slice(0, shown)].map((name, first) => ({name, first, count: 1}));
  if (shown < inputs.length) {
    const count = inputs.length - shown;
    lines.push({name: `${count} more inputs`, first: 1 + shown, count});
  }
  let first = 1 + inputs.length;
  cascade.recruits.forEach((recruit, column) => {
    const name = recruit.source ?? `neuron ${column + 1}`;
    lines.push({name, first, count: recruit.width, recruit, column});
    first += recruit.width;
  });
  return lines;
}

/** The strongest weight from a line's units, or undefined if there is none. */
function weightFrom(line, weights) {
  return weights.slice(line.first, line.first + line.count)
    .sort((one, other) => Math.abs(other) - Math.abs(one))[0];
}

function cascadeDrawing(cascade) {
  const lines = linesOf(cascade);
  const columns = [...cascade.recruits, ...cascade.outputs];
  const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
  const across = clamp((780 - 20 * cascade.outputs.length) / (cascade.recruits.length + 1), 8, 56);
  const up = clamp(600 / lines.length, 7, cascade.recruits.length > 8 ? 22 : 30);
  const outputAcross = Math.max(across, 20);
  const size = Math.min(across, up);
  const inputLines = lines.length - cascade.recruits.length;
  const inputUp = Math.max(up, 15);
  const labelWidth = (names) => 7 * greatest(names.map((name) => [...shortened(name, 22)].length));
  const left = 14 + labelWidth(lines.slice(0, inputLines).map((line) => line.name));
  const top = 36 + 0.75 * labelWidth(cascade.outputs.map((output) => output.name));
  const bottom = top + up * cascade.recruits.length + inputUp * inputLines;
  const xOf = (column) => left + across * Math.min(column + 1, cascade.recruits.length) +
    outputAcross * Math.max(column + 1 - cascade.recruits.length, 0);
  const yOf = (line) =>
    bottom - inputUp * Math.min(line, inputLines - 1) - up * Math.max(line - inputLines + 1, 0);
  const right = xOf(columns.length - 1) + size / 2;

  const wire = (x1, y1, x2, y2) =>
    svg("line", {x1, y1, x2, y2, stroke: size < 14 ? "#e6eaee" : "#ccd3db"});
  const label = (name, attributes) => svg("text", {"dominant-baseline": "central", ...attributes},
    svg("title", {}, name), shortened(name, 22));
  const body = (x, y, isBox, name) => {
    const r = size * 0.44;
    const look = {fill: isBox ? "#fbe9c6" : "#fff", stroke: INK, "stroke-width": 1.2};
    return isBox
      ? svg("rect", {class: "source", x: x - r, y: y - r, width: 2 * r, height: 2 * r, ...look},
        svg("title", {}, name))
      : svg("circle", {cx: x, cy: y, r, ...look}, svg("title", {}, name));
  };
  const weights = (group) => {
    const most = greatest(group.flatMap((column) => column.weights).map(Math.abs)) || 1;
    return group.map((column) => lines.map((line, index) => {
      const weight = weightFrom(line, column.weights);
      return weight !== undefined && svg("circle", {
        cx: xOf(columns.indexOf(column)),
        cy: yOf(index),
        r: (0.8 + size * 0.33 * Math.sqrt(Math.abs(weight) / most)).toFixed(1),
        fill: weight < 0 ? RED : BLUE,
      }, svg("title", {}, `from ${line.name}: ${weight}`));
    }));
  };
  const unit = (line, index) => {
    const y = yOf(index);
    if (!line.recruit) return label(line.name, {x: left - 8, y, "text-anchor": "end"});
    const x = xOf(line.column);
    const isBox = line.recruit.source !== null;
    const number = size >= 18 && svg("text", {
      x, y, "text-anchor": "middle", "dominant-baseline": "central", style: "font-size: 10px",
    }, String(line.column + 1));
    return [body(x, y, isBox, line.name), number, isBox && label(line.name, {x: right + 8, y})];
  };
  const output = ({name}, index) => {
    const [x, y] = [xOf(cascade.recruits.length + index), top - 8];
    return [body(x, y, false, name),
      label(name, {transform: `translate(${x + size / 4} ${y - size * 0.7}) rotate(-45)`})];
  };
  const frame = {width: right + 150, height: bottom + size, role: "img", "aria-label": "The net"};
  return svg("svg", frame,
    lines.map((line, index) =>
      wire(line.recruit ? xOf(line.column) : left, yOf(index), right, yOf(index))),
    columns.map((_, column) => wire(xOf(column), bottom + size / 2, xOf(column),
      column < cascade.recruits.length ? yOf(inputLines + column) : top - 8)),
    weights(cascade.recruits), weights(cascade.outputs),
    lines.map(unit), cascade.outputs.map(output));
}

function cascadeSection(cascade) {
  const count = sum(cascade.recruits.map((recruit) => recruit.weights.length));
  const drawing = count > 50000
    ? notes(["This net has too many weights to draw."])
    : html("div", {class: "scroll"}, cascadeDrawing(cascade));
  return section("cascade", "The cascade",
    "Values run to the right, and each unit sums the line below it. Circles are neurons and " +
    "boxes are recruited sources; the outputs are at the top. A dot is a weight, blue if " +
    "positive and red if negative, and its area shows its size. Where a dot stands for several, " +
    "it is the strongest.",
    drawing);
}
