// What all grids share: their table, cells that lead to their tests, the legend and the arrow keys.

// The rows are spread over `parts` tables. A grid is one stop for Tab.
function grid(kind, rows, columns, rowTitle, cell, parts = 1) {
  const height = Math.ceil(rows.length / parts);
  const node = html("div", { class: `grid ${kind}` });
  for (let start = 0; start < rows.length; start += height)
    node.append(html("table", {},
      html("thead", {}, html("tr", {}, html("td", {}), ...columns.map((column) => html("th", { scope: "col" }, html("span", {}, column))))),
      html("tbody", {}, ...rows.slice(start, start + height).map((row) => html("tr", {},
        html("th", { scope: "row" }, ...rowTitle(row)), ...columns.map((column) => html("td", {}, cell(row, column))))))));
  (node.querySelector("a") ?? node).setAttribute("tabindex", 0);
  node.addEventListener("keydown", moveInGrid);
  return node;
}

// A routine whose results were never checked gets no tick for having, say, the right signature.
function stateOfCell(members) {
  const numeric = members.filter((test) => test.group === "numeric");
  const unchecked = numeric.length > 0 && numeric.every((test) => test.state.word === "skipped");
  return (unchecked && ["passed", "unchanged", "appeared"].includes(members[0].state.word) ? numeric : members)[0].state;
}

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
