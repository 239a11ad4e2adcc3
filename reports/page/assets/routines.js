// The grids of routines, against bindings and against precisions.

const NO_TEST = { title: "No test", mark: "·", tone: "", meaning: "no such function, or no test of it was selected" };
const UNTRIED = { title: "Not ruled out", mark: "?", tone: "none",
                  meaning: "it passed, but ran none of the tests that show a wrong result of the library" };

const [[REFERENCE]] = data.bindings;
const faults = tests.filter((test) => test.wrong && test.binding === REFERENCE && test.group === "numeric");
const ran = new Set(tests.filter((test) => test.state.word !== "skipped").map((test) => test.binding + test.twin));

// What is wrong in the library is wrong through every binding that can make the call.
function missesAFault(members) {
  const [{ routine, binding }] = members;
  const places = new Set(members.map((test) => test.precision + test.device));
  const revealing = faults.filter((test) => test.routine === routine && places.has(test.precision + test.device));
  return [...groupBy(revealing, (test) => test.cause).values()]
    .some((some) => !some.some((test) => ran.has(binding + test.twin)));
}

// A routine whose results were never checked gets no tick for having, say, the right signature.
function stateOfCell(members, field) {
  const numeric = members.filter((test) => test.group === "numeric"), { state } = members[0];
  if (!isHarmless(state)) return state;
  if (numeric.length && numeric.every((test) => test.state.word === "skipped")) return numeric[0].state;
  return field === "binding" && missesAFault(members) ? UNTRIED : state;
}

// A cell whose tests the filters hide stays blank, since the dot says that the report has none.
function routineGrid(field, device, placed, used) {
  const key = (test) => `${test.routine} ${test[field]}`, cells = groupBy(placed, key);
  const inReport = new Set(tests.filter((test) => !device || test.device === device).map(key));
  const cell = (routine, column) => {
    const name = `${routine} ${column}`, members = cells.get(name);
    if (!members) return inReport.has(name) ? "" : mark(NO_TEST, "span", { role: "img", "aria-label": NO_TEST.title });
    const state = stateOfCell(members, field), count = members.filter((test) => test.state === state).length;
    const share = `${count && count < members.length ? `${count}/` : ""}${members.length}`;
    used.add(state);
    return cellLink(name, members, state, { routine, [field]: column, ...device && { device } },
                    field === "binding" && share);
  };
  const routines = valuesOf(placed, "routine"), tables = routines.length > 6 ? 3 : 1;
  return grid(`by-${field}`, routines, valuesOf(placed, field), (name) => [name], cell,
              Math.ceil(routines.length / tables));
}

function drawRoutines(shown) {
  const placed = shown.filter((test) => test.routine), used = new Set();
  if (!placed.length) return ["No test of a routine matches."];
  const byDevice = groupBy(placed, (test) => DEVICES.size > 1 && data.kind !== "sweep" ? test.device : "");
  const parts = [["binding", BINDING_NAMES], ["precision", PRECISION_NAMES]].flatMap(([field, names]) => [
    html("h3", {}, `By ${field}`),
    hint(valuesOf(placed, field).filter((one) => names.has(one)).map((one) => `${one}: ${names.get(one)}`).join(" · ")),
    ...["", ...DEVICES.keys()].filter((device) => byDevice.has(device)).flatMap((device) =>
      [device && html("h4", {}, device), routineGrid(field, device, byDevice.get(device), used)])]);
  return [legend([...data.states, UNTRIED].filter((state) => used.has(state)).concat(NO_TEST)),
          hint("A cell leads to its tests, and shows their gravest result. 2/18 means that 2 of 18 have it."), ...parts];
}
