// The grid of kernels against the kinds of data and of scalar that they met.

const MET = { title: "Met", mark: "●", tone: "good", meaning: "a valid call launched the kernel with it" };
const HOLE = { title: "Hole", mark: "○", tone: "warn", meaning: "its routines take that, but no such call launched it" };

const meetings = data.devices.flatMap(({ name, kinds, met }) => met.map((record) => {
  const [called, kernel, seen, possible] = record.split(" ");
  const kindsIn = (digits) => kinds.split(",").filter((_, bit) => parseInt(digits, 16) >> bit & 1);
  return { place: `${called} ${name}`, called, kernel, seen: kindsIn(seen), possible: kindsIn(possible) };
}));

function drawKernels(shown) {
  const places = new Set(shown.map((test) => `${test.called} ${test.device}`));
  const matching = meetings.filter(({ place }) => places.has(place)), kernels = groupBy(matching, (each) => each.kernel);
  if (!kernels.size) return ["No function that matches launched a kernel."];
  const has = (some, field, kind) => some.some((each) => each[field].includes(kind));
  const stateOf = (some, kind) => has(some, "seen", kind) ? MET : has(some, "possible", kind) && HOLE;
  const kinds = distinct(data.devices.flatMap((each) => each.kinds.split(","))).filter((kind) => stateOf(matching, kind));
  const holes = [...kernels.values()].map((some) => kinds.filter((kind) => stateOf(some, kind) === HOLE).length);
  const title = (kernel) => [html("span", { title: valuesOf(kernels.get(kernel), "called").join(", ") }, kernel)];
  const cell = (kernel, kind) => {
    const state = stateOf(kernels.get(kernel), kind);
    return state ? mark(state, "span", { title: `${kernel}, ${kind}: ${state.title}` }) : "";
  };
  const answer = `${holes.filter((count) => !count).length} of ${counted(kernels.size, "kernel")} met every kind, ` +
                 `which leaves ${counted(holes.reduce((a, b) => a + b), "hole")}.`;
  return [html("p", {}, html("b", {}, answer),
               data.idle && ` Built and never launched: ${data.idle.split(",").join(", ")}.`),
          legend([MET, HOLE]), grid("by-kernel", [...kernels.keys()].sort(), kinds, title, cell),
          hint("All tests of the functions that match count here. From the standard tier on, the test “kernels” fills " +
               "the holes, except where the library never chooses a kernel for such a call.")];
}
