// The plots: of rounding errors, and of each function's speed against its size.

// A logarithmic axis from `start` to `end`, with its ticks.
function logAxis(least, most, start, end) {
  const place = (value) => start + (end - start) * Math.log(Math.max(value, least) / least) / Math.log(most / least);
  const ticks = [];
  for (let power = Math.floor(Math.log10(least)); 10 ** power <= most; power++)
    ticks.push(...(most / least < 300 ? [1, 2, 5] : [1]).map((step) => Number(`${step}e${power}`)));
  return Object.assign(place, { ticks: ticks.filter((tick) => tick >= least && tick <= most) });
}

const level = (y, left, right, kind = "rule") => svg("path", { d: `M${left} ${y}H${right}`, class: kind });
const label = (x, y, anchor, text, more = {}) => svg("text", { x, y, "text-anchor": anchor, ...more }, text);
const levels = (y, left, right) => y.ticks.flatMap((tick) => [level(y(tick), left, right), label(left - 4, y(tick) + 4, "end", tick)]);

function drawAccuracy(shown) {
  const measured = shown.filter((test) => test.routine && test.error > 0).sort((a, b) => b.error - a.error);
  if (!measured.length) return ["No test that matches had a rounding error."];
  const columns = groupBy(measured, (test) => test.routine), y = logAxis(1e-4, 1, 216, 22), width = 1136 / columns.size;
  const marks = [...columns.keys()].sort().flatMap((routine, i) => {
    const x = 64 + (i + 0.5) * width;
    return [svg("rect", { x: x - width * 0.44, y: y(1), width: width * 0.88, height: y(0) - y(1) }),
            label(x, 230, "end", routine, { transform: `rotate(-55 ${x} 230)` }),
            ...[...groupBy(columns.get(routine), (test) => test.precision)].flatMap(([precision, [worst]]) => {
              const at = x + (PRECISIONS.indexOf(precision) - 2) * Math.min(width / 6, 10);
              return [worst.state.word === "less_accurate" ? svg("path", { d: `M${at} ${y(worst.errorBefore)}V${y(worst.error)}`, class: "growth" }) : "",
                      fill(label(at, y(worst.error) + 4, "middle", precision, { class: "point" }), {}, [svg("title", {}, `${worst.name}: ${worst.error}`)])];
            })];
  });
  const summary = "Each letter is the largest error of a routine in that precision, as a fraction of its bound, among the " +
                  `elements within it. Smaller ones lie on the lowest line. The largest is ${measured[0].error}, in ${measured[0].name}.`;
  return [hint(summary), html("div", { id: "plot" }, svg("svg", { viewBox: "0 0 1200 340", role: "img", "aria-label": summary },
    ...marks, ...levels(y, 64, 1200), level(y(1), 64, 1200, "bound"), label(64, 14, "start", "the bound: an error above this line fails")))];
}

const CURVES = [["openblas", "OpenBLAS"], ["baseline", "baseline"], ["candidate", "CLBlast"]];

function speedPlot(name, members) {
  const points = [...members].sort((a, b) => a.speed.size - b.speed.size), { unit, ceiling } = points[0].speed;
  const around = (values, start, end) => logAxis(Math.min(...values) / 1.6, Math.max(...values) * 1.6, start, end);
  const x = around(points.map(({ speed }) => Math.max(speed.size, 1)), 50, 350);
  const y = around(distinct([ceiling, ...points.flatMap(({ speed }) => CURVES.map(([key]) => speed[key]))]), 165, 10);
  const curves = CURVES.map(([key, title]) => [key, title, points.filter(({ speed }) => speed[key] > 0)]).filter(([, , some]) => some.length);
  const curve = ([key, title, some]) => svg("g", { class: key },
    svg("polyline", { points: some.filter(({ speed }) => speed.square).map(({ speed }) => [x(speed.size), y(speed[key])]).join(" ") }),
    ...some.map(({ speed, name: call }) => svg("circle", { cx: x(speed.size), cy: y(speed[key]), r: 3, class: speed.square ? "" : "other" },
                                               svg("title", {}, `${title}, ${speed[key]} ${unit}: ${call}`))));
  return html("figure", {}, html("figcaption", {}, mark(members[0].state), " ", speedLink(name, members),
      ...curves.map(([key, title]) => html("small", { class: key }, ` ● ${title}`)), ceiling ? html("small", {}, " ┄ ceiling") : ""),
    svg("svg", { viewBox: "0 0 360 200", role: "img", "aria-label": `${unit} of ${name} against size` }, ...levels(y, 50, 350),
      ...x.ticks.flatMap((tick) => [svg("path", { d: `M${x(tick)} 10V165`, class: "rule" }), label(x(tick), 179, "middle", tick < 1e5 ? tick : tick.toExponential())]),
      label(200, 196, "middle", `${unit} against size`), ceiling ? level(y(ceiling), 50, 350, "ceiling") : "", ...curves.map(curve)));
}

const speedLink = (name, [{ routine, precision }]) => html("a", { href: address("speed", { ...chosenFilters(), routine, precision }) }, name);

function drawSpeed(shown) {
  const plots = [...groupBy(shown.filter((test) => test.speed), (test) => DEVICES.size > 1 ? `${test.called} on ${test.device}` : test.called)];
  if (!plots.length) return ["No timed call matches."];
  return [plots.length > 3 ? html("p", { class: "links" }, ...[...plots].sort(([a], [b]) => a.localeCompare(b)).map((plot) => speedLink(...plot))) : "",
          html("div", { class: "plots" }, ...plots.map((plot) => speedPlot(...plot))),
          hint("Higher is faster. Lines join the square calls, and hollow marks are other shapes. A size is the geometric mean of a call's extents.")];
}
