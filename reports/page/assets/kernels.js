// The grid of kernels against the kinds of data and of scalar that they met.

const MET = { title: "Met", mark: "●", tone: "good", meaning: "a valid call launched the kernel with it" };
const HOLE = { title: "Hole", mark: "○", tone: "warn", meaning: "its routines take that, and no such call launched this kernel" };

const meetings = data.devices.flatMap(({ name: device, kinds, met }) => met.map((line) => {
  const [called, kernel, ...sets] = line.split(" ");
  const [seen = [], possible = []] = sets.map((digits) => kinds.split(",").filter((_, bit) => parseInt(digits, 16) >> bit & 1));
  return { place: `${called} ${device}`, called, kernel, seen, possible };
}));

function drawKernels(shown) {
  const places = new Set(shown.map((test) => `${test.called} ${test.device}`));
  const kernels = new Map([...groupBy(meetings.filter(({ place }) => places.has(place)), ({ kernel }) => kernel)].map(([kernel, some]) => {
    const seen = distinct(some.flatMap((each) => each.seen));
    return [kernel, { seen, holes: distinct(some.flatMap((each) => each.possible)).filter((kind) => !seen.includes(kind)),
                      callers: valuesOf(some, "called").join(", ") }];
  }));
  const rows = [...kernels.keys()].sort(), all = [...kernels.values()];
  const kinds = distinct(data.devices.flatMap((device) => device.kinds.split(",")))
    .filter((kind) => all.some(({ seen, holes }) => seen.includes(kind) || holes.includes(kind)));
  if (!rows.length) return ["No function that matches launched a kernel."];
  return [html("p", {}, html("b", {}, `${all.filter(({ holes }) => !holes.length).length} of ${counted(rows.length, "kernel")} met every kind, ` +
                                      `and there are ${counted(all.flatMap(({ holes }) => holes).length, "hole")}.`),
               data.idle && ` Built and never launched: ${data.idle.replaceAll(",", ", ")}.`),
          legend([MET, HOLE]),
          hint("It counts all tests of the functions that match. The library may never choose a kernel for some scalar, so not every hole can be filled."),
          grid("by-kernel", rows, kinds, (kernel) => [html("span", { title: kernels.get(kernel).callers }, kernel)], (kernel, kind) => {
            const { seen, holes } = kernels.get(kernel), state = seen.includes(kind) ? MET : holes.includes(kind) && HOLE;
            return state ? mark(state, "span", { title: `${kernel}, ${kind}: ${state.title}` }) : "";
          })];
}
