// The plots: of rounding errors, and of each function's speed against its size.

// A logarithmic axis from `start` to `end`, with its ticks.
function logAxis(least, most, start, end) {
  const place = (value) => start + (end - start) * Math.log(Math.max(value, least) / least) / Math.log(most / least);
  const ticks = [];
  for (let power = Math.floor(Math.log10(least)); 10 ** power <= most; power++)
    ticks.push(...(most / least < 300 ? [1, 2, 5] : [1]).map((step) => Number(`${step}e${power}`)));
  return Object.assign(place, { ticks: ticks.filter((tick) => tick >= least && tick <= most) });
}

const compact = new Intl.NumberFormat("en", { notation: "compact" }).format;
const line = (d, kind = "rule") => svg("path", { d, class: kind });
const label = (x, y, anchor, text, more = {}) => svg("text", { x, y, "text-anchor": anchor, ...more }, text);
const levels = (y, left, right) =>
  y.ticks.flatMap((tick) => [line(`M${left} ${y(tick)}H${right}`), label(left - 4, y(tick) + 4, "end", compact(tick))]);

// `members` has the largest error first.
function errorColumn(routine, members, x, width, y) {
  const points = [...groupBy(members, (test) => test.precision)].flatMap(([precision, [worst]]) => {
    const at = x + (PRECISIONS.indexOf(precision) - 2) * Math.min(width / 6, 10);
    const point = label(at, y(worst.error) + 4, "middle", precision, { class: "point" });
    return [worst.state.word === "less_accurate" ? line(`M${at} ${y(worst.errorBefore)}V${y(worst.error)}`, "growth") : "",
            fill(point, {}, [svg("title", {}, `${worst.name}: ${worst.error}`)])];
  });
  return [svg("rect", { x: x - width * 0.44, y: y(1), width: width * 0.88, height: y(0) - y(1) }),
          label(x, 230, "end", routine, { transform: `rotate(-55 ${x} 230)` }), ...points];
}

function drawAccuracy(shown) {
  const measured = shown.filter((test) => test.routine && test.error > 0).sort((a, b) => b.error - a.error);
  if (!measured.length) return ["No test that matches had a rounding error."];
  const columns = groupBy(measured, (test) => test.routine), y = logAxis(1e-4, 1, 216, 22), width = 1136 / columns.size;
  const summary = `The largest rounding error within its bound is ${measured[0].error} of it, in ${measured[0].name}. ` +
                  "Each letter is the largest of a routine in that precision. Tiny ones lie on the lowest line.";
  const marks = [...columns.keys()].sort()
    .flatMap((routine, i) => errorColumn(routine, columns.get(routine), 64 + (i + 0.5) * width, width, y));
  const picture = svg("svg", { viewBox: "0 0 1200 340", role: "img", "aria-label": summary }, ...marks,
    ...levels(y, 64, 1200), line(`M64 ${y(1)}H1200`, "bound"), label(64, 14, "start", "the bound: a larger error fails"));
  return [hint(summary), html("div", { id: "plot" }, picture)];
}

const CURVES = Object.entries({ openblas: "OpenBLAS", baseline: "baseline", candidate: data.library });

const speedLink = (name, [{ routine, precision }]) =>
  html("a", { href: address("speed", { ...chosenFilters(), routine, precision }) }, name);

function speedPlot(name, members) {
  const calls = members.map((test) => ({ ...test.speed, call: test.name })).sort((a, b) => a.size - b.size);
  const [{ unit, ceiling }] = calls, curves = CURVES.filter(([key]) => calls.some((each) => each[key]));
  const around = (values, start, end) => logAxis(Math.min(...values) / 1.6, Math.max(...values) * 1.6, start, end);
  const x = around(calls.map(({ size }) => Math.max(size, 1)), 50, 345);
  const y = around(distinct([ceiling, ...calls.flatMap((each) => curves.map(([key]) => each[key]))]), 165, 10);
  const curve = ([key, title]) => svg("g", { class: key },
    svg("polyline", { points: calls.flatMap((each) => each.square && each[key] ? [x(each.size), y(each[key])] : []) }),
    ...calls.filter((each) => each[key]).map((each) =>
      svg("circle", { cx: x(each.size), cy: y(each[key]), r: 3, class: each.square ? "" : "other" },
          svg("title", {}, `${title}, ${each[key]} ${unit}: ${each.call}`))));
  return html("figure", {},
    html("figcaption", {}, mark(members[0].state), " ", speedLink(name, members), html("br", {}),
         ...curves.map(([key, title]) => html("small", { class: key }, `● ${title} `)),
         html("small", {}, ceiling ? "┄ ceiling" : "")),
    svg("svg", { viewBox: "0 0 360 200", role: "img", "aria-label": `${unit} of ${name} against size` },
        ...x.ticks.flatMap((tick) => [line(`M${x(tick)} 10V165`), label(x(tick), 179, "middle", compact(tick))]),
        ...levels(y, 50, 345), label(200, 196, "middle", `${unit} against size`),
        ceiling ? line(`M50 ${y(ceiling)}H345`, "ceiling") : "", ...curves.map(curve)));
}

function drawSpeed(shown) {
  const plots = groupBy(shown.filter((test) => test.speed),
                        (test) => DEVICES.size > 1 ? `${test.called} on ${test.device}` : test.called);
  if (!plots.size) return ["No timed call matches."];
  const links = [...plots.keys()].sort().map((name) => speedLink(name, plots.get(name)));
  return [plots.size > 3 ? html("p", { class: "links" }, ...links) : "",
          html("div", { class: "plots" }, ...[...plots].map((plot) => speedPlot(...plot))),
          hint("Higher is faster. Lines join the square calls, and hollow marks are other shapes. " +
               "A call's size is the geometric mean of its extents.")];
}
