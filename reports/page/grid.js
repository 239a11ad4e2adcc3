// The grid of routines, one for each device, and its legend.

const GRID_TABLES = 3;

// A routine whose results were never checked gets no tick for having, say, the right signature.
function cellRank(members) {
  const numeric = members.filter((test) => test.group === "numeric");
  const unchecked = numeric.length > 0 && numeric.every((test) => test.state === "skipped");
  const harmless = ["passed", "unchanged", "appeared"].includes(members[0].state);
  return (unchecked && harmless ? numeric : members)[0].rank;
}

function gridCell(members, place, first) {
  const cell = html("td", first ? { class: "first" } : {});
  if (!members) return cell;
  const counts = [...groupBy(members, (test) => test.rank)]
    .map(([rank, some]) => `${data.states[rank].title}: ${some.length}`);
  const label = `${place.routine} ${place.precision} ${place.binding}. ${counts.join(", ")}`;
  const device = data.devices.length > 1 ? members[0].device : "";
  const href = address("tests", { ...chosenFilters(), ...place, device });
  cell.append(mark(cellRank(members), "a", { href, title: label, "aria-label": label, tabindex: -1 }));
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

function deviceGrid(device, placed) {
  const cells = groupBy(placed, (test) => `${test.routine} ${test.precision} ${test.binding}`);
  const [routines, bindings, precisions] =
    ["routine", "binding", "precision"].map((field) => valuesOf(placed, field));
  const height = Math.ceil(routines.length / GRID_TABLES);
  const tables = html("div", { class: "tables" });
  for (let start = 0; start < routines.length; start += height)
    tables.append(gridTable(routines.slice(start, start + height), bindings, precisions, cells));
  return [data.devices.length > 1 ? html("h3", {}, device) : "", tables];
}

function drawLegend(shown) {
  const entry = (sign, title, meaning) =>
    html("li", {}, sign, html("span", {}, title, html("small", {}, ` – ${meaning}`)));
  byId("legend").replaceChildren(
    ...[...groupBy(shown, (test) => test.rank)].map(([rank, some]) =>
      entry(mark(rank), `${data.states[rank].title}: ${some.length}`, data.states[rank].meaning)),
    entry(html("span", { class: "mark" }, "·"), "No test", "no such function, or it was not selected"));
  byId("precisions").textContent = PRECISIONS.map((letter) => `${letter} ${PRECISION_NAMES[letter]}`).join(", ");
}

function drawGrid(shown) {
  const placed = shown.filter((test) => test.routine);
  const byDevice = groupBy(placed, (test) => test.device);
  const parts = valuesOf(placed, "device").flatMap((device) => deviceGrid(device, byDevice.get(device)));
  byId("grid").replaceChildren(...(parts.length ? parts : ["No test of a routine matches."]));
  byId("grid").querySelector("a")?.setAttribute("tabindex", 0);
  drawLegend(shown);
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
