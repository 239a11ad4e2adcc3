// The plot of rounding errors.

const PLOT = { width: 1200, height: 340, left: 64, top: 22, bottom: 124, decades: 4 };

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
    const at = x + (PRECISIONS.indexOf(precision) - 2) * Math.min(width / 6, 10);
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
