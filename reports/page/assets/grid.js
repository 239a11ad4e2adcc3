// The grids of routines, against bindings and against precisions, for each device; and their legend.

const GRID_TABLES = 3;

// `field` is what a test's column is chosen by, and the name of that filter.
const GRIDS = [
  { field: "binding", names: BINDING_NAMES, showsCounts: true },
  { field: "precision", names: new Map(Object.entries(PRECISION_NAMES)), showsCounts: false },
];

// A routine whose results were never checked gets no tick for having, say, the right signature.
function cellRank(members) {
  const numeric = members.filter((test) => test.group === "numeric");
  const unchecked = numeric.length > 0 && numeric.every((test) => test.state === "skipped");
  const harmless = ["passed", "unchanged", "appeared"].includes(members[0].state);
  return (unchecked && harmless ? numeric : members)[0].rank;
}

function gridCell(grid, routine, column, members) {
  const rank = cellRank(members);
  const byRank = groupBy(members, (test) => test.rank);
  const counts = [...byRank].map(([each, some]) => `${data.states[each].title}: ${some.length}`);
  const label = `${routine} ${column}. ${counts.join(", ")}`;
  const device = data.devices.length > 1 ? members[0].device : "";
  const href = address("tests", { ...chosenFilters(), routine, [grid.field]: column, device });
  const link = mark(rank, "a", { href, title: label, "aria-label": label, tabindex: -1 });
  const share = byRank.size > 1 ? `${byRank.get(rank).length}/` : "";
  if (grid.showsCounts) link.append(" ", html("span", { class: "share" }, `${share}${members.length}`));
  return html("td", {}, link);
}

// A cell whose tests the filters hide stays blank, since the dot says that the report has none.
function emptyCell(hasTests) {
  const dot = { class: "mark", role: "img", title: "No test", "aria-label": "No test" };
  return html("td", {}, hasTests ? "" : html("span", dot, "·"));
}

function deviceGrid(grid, device, placed) {
  const key = (test) => `${test.routine} ${test[grid.field]}`;
  const cells = groupBy(placed, key);
  const inReport = new Set(tests.filter((test) => test.device === device).map(key));
  const [routines, columns] = [valuesOf(placed, "routine"), valuesOf(placed, grid.field)];
  const cell = (routine, column) => {
    const members = cells.get(`${routine} ${column}`);
    return members ? gridCell(grid, routine, column, members) : emptyCell(inReport.has(`${routine} ${column}`));
  };
  const row = (routine) =>
    html("tr", {}, html("th", { scope: "row" }, routine), ...columns.map((column) => cell(routine, column)));
  const table = (some) => html("table", { "aria-label": `${some[0]} to ${some.at(-1)}, by ${grid.field}` },
    html("thead", {}, html("tr", {}, html("td", {}), ...columns.map((column) => html("th", { scope: "col" }, column)))),
    html("tbody", {}, ...some.map(row)));
  const height = Math.ceil(routines.length / GRID_TABLES);
  const tables = html("div", { class: "tables" });
  for (let start = 0; start < routines.length; start += height)
    tables.append(table(routines.slice(start, start + height)));
  return [data.devices.length > 1 ? html("h4", {}, device) : "", tables];
}

function drawLegend(shown) {
  const entry = (sign, title, meaning) =>
    html("li", {}, sign, html("span", {}, title, html("small", {}, ` – ${meaning}`)));
  byId("legend").replaceChildren(
    ...[...groupBy(shown, (test) => test.rank)].map(([rank, some]) =>
      entry(mark(rank), `${data.states[rank].title}: ${some.length}`, data.states[rank].meaning)),
    entry(html("span", { class: "mark" }, "·"), "No test",
          "the binding or precision has no such routine, or no test of it was selected"));
}

function drawGrids(shown) {
  const placed = shown.filter((test) => test.routine);
  const byDevice = groupBy(placed, (test) => test.device);
  for (const grid of GRIDS) {
    const node = byId(`${grid.field}-grid`);
    const parts = valuesOf(placed, "device").flatMap((device) => deviceGrid(grid, device, byDevice.get(device)));
    node.replaceChildren(...(parts.length ? parts : ["No test of a routine matches."]));
    node.querySelector("a")?.setAttribute("tabindex", 0);
    byId(`${grid.field}-key`).textContent = valuesOf(placed, grid.field).filter((value) => grid.names.has(value))
      .map((value) => `${value}: ${grid.names.get(value)}`).join(" · ");
  }
  drawLegend(shown);
}

// Each grid is one stop for Tab, and the arrow keys move within it.
function moveInGrid(event) {
  const step = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[event.key];
  if (!step || event.altKey) return;
  const vertical = event.key === "ArrowUp" || event.key === "ArrowDown";
  const column = event.target.parentNode.cellIndex;
  const line = [...event.currentTarget.querySelectorAll("a")]
    .filter((link) => !vertical || link.parentNode.cellIndex === column);
  const next = line[line.indexOf(event.target) + step];
  event.preventDefault();
  if (!next) return;
  event.target.tabIndex = -1;
  next.tabIndex = 0;
  next.focus();
}
