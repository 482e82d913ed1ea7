// Building blocks. Text enters the page only as text nodes, so no name can become markup.

const BLUE = "#2667b5";
const RED = "#d1492e";
const GREEN = "#1b8a6b";
const INK = "#1c2430";
const QUIET = "#5f6b7a";
const GREY = "#aab3be";
const RULE = "#e9ecf0";

/** Children may be nodes, strings, lists of them, or false for one that is left out. */
function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  for (const child of children.flat(Infinity)) if (child) node.append(child);
  return node;
}

function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

const grouped = (count) => Math.round(count).toLocaleString("en-US");
const counted = (count, noun) => `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;
const rounded = (value) => String(Number(value.toPrecision(3)));
const compact = (value) =>
  value.toLocaleString("en-US", {notation: "compact", maximumSignificantDigits: 4});
const errorText = (error, classifies) =>
  classifies ? `${(100 * error).toFixed(2)}%` : String(Number(error.toPrecision(4)));
const shortened = (text, most) =>
  [...text].length > most ? [...text].slice(0, most - 1).join("") + "…" : text;
const sum = (values) => values.reduce((total, value) => total + value, 0);
const greatest = (values) => values.reduce((most, value) => Math.max(most, value), -Infinity);
const least = (values) => -greatest(values.map((value) => -value));

function header(kind, title, lede, ...rest) {
  return html("header", {}, html("p", {class: "kind"}, `cascore ${kind}`), html("h1", {}, title),
    html("p", {}, lede), rest);
}

function section(id, title, about, ...contents) {
  return html("section", {id}, html("h2", {}, title), about && html("p", {}, about), contents);
}

const notes = (texts) => texts.map((text) => html("p", {class: "note"}, text));

/** Pairs of a name and a value. */
function definitions(style, pairs) {
  return html("dl", {class: style}, pairs.filter(Boolean).map(
    ([name, value]) => html("div", {}, html("dt", {}, name), html("dd", {}, String(value)))));
}

/** Each column is a heading and then its cells. `chosen` is a row to stress. */
function table(columns, chosen = -1) {
  const style = (column) => (["published", "Pareto"].includes(column[0]) ? {class: "text"} : {});
  const line = (_, row) => html("tr", row > 0 && row === chosen + 1 ? {class: "chosen"} : {},
    columns.map((column) => html(row === 0 ? "th" : "td", style(column), column[row])));
  return html("div", {class: "scroll"}, html("table", {class: "list"}, columns[0].map(line)));
}
