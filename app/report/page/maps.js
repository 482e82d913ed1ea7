// The plane of two inputs.

const UNCERTAIN = -1;
const UNCERTAIN_COLOUR = "#8c8c8c";

/** The colour of each level in a map, and of a training point with that level. */
function paletteOf(maps, classes) {
  const shade = (level) => `hsl(0, 0%, ${(100 * level) / (maps.shades - 1)}%)`;
  const hue = (level) => (212 + 137.5 * level) % 360;
  if (classes.length === 0) return {shade, area: shade, point: shade};
  const two = classes.length === 2;
  const area = (level) => (two ? ["#000", "#fff"][level] : `hsl(${hue(level)}, 62%, 84%)`);
  return {
    shade,
    area: (level) => (level === UNCERTAIN ? UNCERTAIN_COLOUR : area(level)),
    point: (level) => (two ? ["#f0553a", "#2f7fe0"][level] : `hsl(${hue(level)}, 68%, 40%)`),
  };
}

/** `scale` is the canvas's pixels for each point of the map. */
function mapCanvas(description, side, runs, colour, scale) {
  const size = side * scale;
  const canvas = html("canvas",
    {class: "map", width: size, height: size, role: "img", "aria-label": description});
  const pen = canvas.getContext("2d");
  let point = 0;
  for (let run = 0; run < runs.length; run += 2) {
    pen.fillStyle = colour(runs[run]);
    for (const end = point + runs[run + 1]; point < end;) {
      const column = point % side;
      const length = Math.min(end - point, side - column);
      pen.fillRect(column * scale, Math.floor(point / side) * scale, length * scale, scale);
      point += length;
    }
  }
  return canvas;
}

function decisionMap(maps, stage, palette, scale) {
  const description = `The net's answers with ${counted(stage.hidden, "recruit")}`;
  const canvas = mapCanvas(description, maps.side, stage.decision, palette.area, scale);
  const pen = canvas.getContext("2d");
  const radius = (maps.points.length > 400 ? 2.5 : 3.5) + scale * 0.6;
  pen.strokeStyle = palette.point === palette.shade ? "#2f7fe0" : "transparent";
  for (const [across, up, level] of maps.points) {
    pen.fillStyle = palette.point(level);
    pen.beginPath();
    pen.arc(across * canvas.width, (1 - up) * canvas.height, radius, 0, 2 * Math.PI);
    pen.fill();
    pen.stroke();
  }
  return canvas;
}

function mapKey(report, palette) {
  const {maps, classes, run} = report;
  const swatch = (style, colour) => html("span", {class: style, style: `background: ${colour}`});
  const item = (colour, point, text) =>
    html("li", {}, swatch("swatch", colour), swatch("swatch dot", point), text);
  const span = (side) => `${side.name}, from ${rounded(side.low)} to ${rounded(side.high)}`;
  const target = run.problem.targets[0];
  const levels = classes.length > 0
    ? [classes.slice(0, 12).map((name, level) =>
        item(palette.area(level), palette.point(level), `${target} = ${name}`)),
      item(UNCERTAIN_COLOUR, "none", "uncertain")]
    : [item("#fff", "none", `high ${target}`), item("#000", "none", `low ${target}`)];
  const shown =
    maps.points.length < run.problem.train_rows ? `${grouped(maps.points.length)} of ` : "";
  return html("ul", {class: "key"}, levels, html("li", {}, html("p", {},
    `Across: ${span(maps.across)}.`, html("br"), `Up: ${span(maps.up)}.`, html("br"),
    `The dots are ${shown}the ${counted(run.problem.train_rows, "training row")}.`)));
}

function mapSections(report) {
  const {maps, classes, cascade, run} = report;
  const palette = paletteOf(maps, classes);
  const stageFigure = (stage) => {
    const source = cascade.recruits[stage.hidden - 1]?.source;
    const name =
      stage.hidden === 0 ? "no recruit" : `${source ? "source" : "neuron"} ${stage.hidden}`;
    const own = stage.recruit
      ? mapCanvas(`What recruit ${stage.hidden} puts out`,
        maps.side, stage.recruit, palette.shade, 1)
      : html("div");
    return html("figure", {},
      html("div", {class: "pair"}, own, decisionMap(maps, stage, palette, 2)),
      html("figcaption", {}, html("b", {}, name), source && `: ${source}`,
        ` · error ${errorText(stage.train_error, classes.length > 0)}`));
  };
  const some = maps.stages.length <= cascade.recruits.length;
  return [
    section("decision", "Decision map",
      `The net's answer at each of ${maps.side} × ${maps.side} points.`,
      html("div", {class: "row"},
        html("figure", {class: "final"}, decisionMap(maps, maps.stages.at(-1), palette, 4)),
        mapKey(report, palette))),
    cascade.recruits.length > 0 && run.settings.descent !== "whole_net" &&
    section("growth", "Recruit by recruit",
      "On the left of each pair, what the recruit itself puts out, from black (low) to white " +
      "(high). On the right, the whole net once it has learned to use it, with its " +
      `training error.${some ? ` Only ${maps.stages.length} of the stages are drawn.` : ""}`,
      html("div", {class: "stages"}, maps.stages.map(stageFigure))),
  ];
}
