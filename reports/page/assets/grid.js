// What all grids share: their table, cells that lead to their tests, the legend and the arrow keys.

// A grid has a table for each `height` rows, and is one stop for Tab.
function grid(kind, rows, columns, rowTitle, cell, height = rows.length) {
  const node = html("div", { class: `grid ${kind}` });
  const head = () => columns.map((column) => html("th", { scope: "col" }, html("span", {}, column)));
  const row = (each) => html("tr", {}, html("th", { scope: "row" }, ...rowTitle(each)),
                             ...columns.map((column) => html("td", {}, cell(each, column))));
  for (let start = 0; start < rows.length; start += height)
    node.append(html("table", {}, html("thead", {}, html("tr", {}, html("td", {}), ...head())),
                     html("tbody", {}, ...rows.slice(start, start + height).map(row))));
  (node.querySelector("a") ?? node).setAttribute("tabindex", 0);
  node.addEventListener("keydown", moveInGrid);
  return node;
}

const isHarmless = (state) => ["passed", "unchanged", "appeared"].includes(state.word);

function cellLink(name, members, state, filters, remark) {
  const counts = [...groupBy(members, (test) => test.state)].map(([each, some]) => `${each.title}: ${some.length}`);
  const label = `${name}. ${counts.join(", ")}`;
  const href = address("tests", { ...chosenFilters(), ...filters });
  return fill(mark(state, "a", { href, title: label, "aria-label": label, tabindex: -1 }), {},
              remark ? [" ", html("span", { class: "share" }, remark)] : []);
}

const legend = (states) => html("ul", { class: "legend", "aria-label": "Legend" }, ...states.map((state) =>
  html("li", {}, mark(state), html("span", {}, state.title, html("small", {}, ` – ${state.meaning}`)))));

function moveInGrid(event) {
  const step = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[event.key];
  if (!step || event.altKey || !event.target.matches("a")) return;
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
