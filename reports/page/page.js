"use strict";
// Text from a report reaches the page only as text nodes and attribute values.

const PAGE_SIZE = 50;
const GRID_TABLES = 3;
const PRECISION_ORDER = "SDCZH";
const PLOT = { width: 1200, height: 340, left: 64, top: 22, bottom: 124, decades: 4 };

const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const form = byId("filters");
const choices = [...form.querySelectorAll("select")];

const tests = data.tests.map((row) => {
  const [id, rank, device, routine, precision, error, errorBefore, cause, change, replay, text] = row;
  const [group, binding = ""] = id.split(".");
  const words = [id, cause, change, text].join("\n").toLowerCase();
  const state = data.states[rank].word;
  return { id, rank, state, device, routine, precision, error, errorBefore, cause, change, replay,
           text, group, binding, words };
}).sort((a, b) => a.rank - b.rank);

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}
const html = (tag, attributes, ...children) => fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

function groupBy(items, key) {
  const groups = new Map();
  for (const item of items) {
    if (!groups.has(key(item))) groups.set(key(item), []);
    groups.get(key(item)).push(item);
  }
  return groups;
}

function valuesOf(items, field) {
  const values = [...new Set(items.map((item) => item[field]))].filter(Boolean);
  if (field === "precision")
    return values.sort((a, b) => PRECISION_ORDER.indexOf(a) - PRECISION_ORDER.indexOf(b));
  return field === "state" ? values : values.sort();
}

function mark(rank, tag = "span", attributes = {}) {
  const state = data.states[rank];
  return html(tag, { class: `mark ${state.tone}`, title: state.title, ...attributes }, state.mark);
}

// The filters are kept in the address, so that Back works and a view can be sent to someone.
function address(changed = {}) {
  const filters = { ...Object.fromEntries(new FormData(form)), ...changed };
  return "#?" + new URLSearchParams(Object.entries(filters).filter(([, value]) => value));
}

function gridCell(members, place, first) {
  const cell = html("td", first ? { class: "first" } : {});
  if (!members) return cell;
  const counts = [...groupBy(members, (test) => test.rank)]
    .map(([rank, some]) => `${data.states[rank].title}: ${some.length}`);
  const label = `${Object.values(place).join(" ")}. ${counts.join(", ")}`;
  cell.append(mark(members[0].rank, "a",
                   { href: address(place), title: label, "aria-label": label, tabindex: -1 }));
  return cell;
}

function gridTable(routines, bindings, precisions, cells) {
  const columns = bindings.flatMap((binding) => precisions.map((precision) => ({ precision, binding })));
  const isFirst = (column) => column.precision === precisions[0];
  const head = html("thead", {},
    html("tr", {}, html("td", {}), ...bindings.map((binding) =>
      html("th", { colspan: precisions.length, scope: "colgroup" }, binding))),
    html("tr", {}, html("td", {}), ...columns.map((column) =>
      html("th", { scope: "col", class: isFirst(column) ? "first" : "" }, column.precision))));
  const rows = routines.map((routine) => html("tr", {}, html("th", { scope: "row" }, routine),
    ...columns.map((column) => gridCell(cells.get(`${routine} ${column.precision} ${column.binding}`),
                                        { routine, ...column }, isFirst(column)))));
  return html("table", {}, head, html("tbody", {}, ...rows));
}

function drawGrid(shown) {
  const placed = shown.filter((test) => test.routine);
  const cells = groupBy(placed, (test) => `${test.routine} ${test.precision} ${test.binding}`);
  const routines = valuesOf(placed, "routine");
  const height = Math.ceil(routines.length / GRID_TABLES);
  const tables = [];
  for (let start = 0; start < routines.length; start += height)
    tables.push(gridTable(routines.slice(start, start + height), valuesOf(placed, "binding"),
                          valuesOf(placed, "precision"), cells));
  byId("grid").replaceChildren(...(tables.length ? tables : ["No test of a routine matches."]));
  byId("grid").querySelector("a")?.setAttribute("tabindex", 0);
  byId("legend").replaceChildren(...[...groupBy(shown, (test) => test.rank)].map(([rank, some]) =>
    html("span", {}, mark(rank), ` ${data.states[rank].title}: ${some.length}`)));
}

// The grid is one stop for Tab, and the arrow keys move within it.
function moveInGrid(event) {
  const step = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[event.key];
  if (!step || event.altKey) return;
  const vertical = event.key === "ArrowUp" || event.key === "ArrowDown";
  const column = event.target.parentNode.cellIndex;
  const line = [...byId("grid").querySelectorAll("a")]
    .filter((link) => !vertical || link.parentNode.cellIndex === column);
  const next = line[line.indexOf(event.target) + step];
  event.preventDefault();
  if (!next) return;
  event.target.tabIndex = -1;
  next.tabIndex = 0;
  next.focus();
}

function plotY(error) {
  const decades = Math.min(-Math.log10(error), PLOT.decades);
  return PLOT.top + (decades / PLOT.decades) * (PLOT.height - PLOT.top - PLOT.bottom);
}

function plotAxes() {
  const parts = [svg("text", { x: PLOT.left, y: PLOT.top - 8 }, "the bound: an error above this line fails")];
  for (let decade = 0; decade <= PLOT.decades; decade++) {
    const y = plotY(10 ** -decade);
    const label = (decade === PLOT.decades ? "≤" : "") + (10 ** -decade).toFixed(decade);
    parts.push(svg("line", { x1: PLOT.left, x2: PLOT.width, y1: y, y2: y, class: decade ? "" : "bound" }),
               svg("text", { x: PLOT.left - 6, y: y + 4, "text-anchor": "end" }, label));
  }
  return parts;
}

// `members` has the largest error first.
function plotColumn(routine, members, x, width) {
  const labelY = PLOT.height - PLOT.bottom + 14;
  const parts = [
    svg("rect", { x: x - width * 0.44, y: PLOT.top, width: width * 0.88, height: plotY(0) - PLOT.top }),
    svg("text", { x, y: labelY, "text-anchor": "end", transform: `rotate(-55 ${x} ${labelY})` }, routine)];
  for (const [precision, [worst]] of groupBy(members, (test) => test.precision)) {
    const at = x + (PRECISION_ORDER.indexOf(precision) - 2) * Math.min(width / 6, 10);
    const y = plotY(worst.error);
    if (worst.state === "less_accurate")
      parts.push(svg("line", { x1: at, x2: at, y1: plotY(worst.errorBefore), y2: y, class: "growth" }));
    parts.push(svg("text", { x: at, y: y + 4, "text-anchor": "middle", class: "point" },
                   precision, svg("title", {}, `${worst.id}: ${worst.error}`)));
  }
  return parts;
}

function drawPlot(shown) {
  const measured = shown.filter((test) => test.routine && test.error > 0).sort((a, b) => b.error - a.error);
  const columns = groupBy(measured, (test) => test.routine);
  const width = (PLOT.width - PLOT.left) / columns.size;
  const summary = measured.length
    ? "Each letter is the largest error of a routine in that precision, as a fraction of its bound, " +
      `among the elements within it. The largest is ${measured[0].error}, in ${measured[0].id}.`
    : "No test that matches had a rounding error.";
  const points = [...columns.keys()].sort().flatMap((routine, i) =>
    plotColumn(routine, columns.get(routine), PLOT.left + (i + 0.5) * width, width));
  const picture = svg("svg", { viewBox: `0 0 ${PLOT.width} ${PLOT.height}`, role: "img", "aria-label": summary },
                      ...points, ...plotAxes());
  byId("plot").replaceChildren(measured.length ? picture : "");
  byId("plot-summary").textContent = summary;
}

function testEntry(test) {
  const remark = [data.states[test.rank].title, test.cause, test.error ? `error ${test.error} of its bound` : ""];
  return html("details", { class: "test" },
    html("summary", {}, mark(test.rank), " ", html("code", {}, test.id),
         html("small", {}, remark.filter(Boolean).join(" · "))),
    test.replay ? html("pre", { class: "replay" }, test.replay) : "",
    html("pre", {}, [`On ${test.device}`, test.change, test.text].filter(Boolean).join("\n")));
}

let matching = [];

function listMore(count) {
  const list = byId("list");
  const added = matching.slice(list.children.length, list.children.length + count).map(testEntry);
  list.append(...added);
  byId("count").textContent = `${matching.length} of ${tests.length} tests match; ${list.children.length} are listed.`;
  byId("more").hidden = list.children.length === matching.length;
  return added;
}

function draw() {
  const words = form.elements.search.value.toLowerCase().split(/\s+/);
  const chosen = choices.filter((select) => select.value).map((select) => [select.name, select.value]);
  matching = tests.filter((test) => chosen.every(([name, value]) => test[name] === value) &&
                                    words.every((word) => test.words.includes(word)));
  drawGrid(matching);
  drawPlot(matching);
  byId("list").replaceChildren();
  listMore(PAGE_SIZE);
}

// A link to a section, such as #tests, leaves the filters as they are.
function followAddress() {
  if (location.hash && !location.hash.startsWith("#?")) return false;
  const filters = new URLSearchParams(location.hash.slice(2));
  for (const field of [form.elements.search, ...choices]) field.value = filters.get(field.name) ?? "";
  return true;
}

function filtersChanged() {
  history.replaceState(null, "", address());
  draw();
}

for (const select of choices) {
  const values = valuesOf(tests, select.name);
  const title = (value) => data.states.find((state) => state.word === value)?.title ?? value;
  select.append(new Option("All", ""), ...values.map((value) => new Option(title(value), value)));
  select.parentNode.hidden = values.length < 2;
}
form.addEventListener("input", filtersChanged);
form.addEventListener("submit", (event) => event.preventDefault());
byId("clear").addEventListener("click", () => { form.reset(); filtersChanged(); });
byId("more").addEventListener("click", () => listMore(10 * PAGE_SIZE)[0].firstChild.focus());
byId("grid").addEventListener("keydown", moveInGrid);
byId("grid").addEventListener("click", (event) => {
  if (!event.target.href) return;
  event.preventDefault();
  history.pushState(null, "", event.target.hash);
  followAddress();
  draw();
  byId("tests").focus();
});
addEventListener("hashchange", () => followAddress() && draw());
followAddress();
draw();
byId("explorer").hidden = false;
