// The grids of routines, against bindings and against precisions.

const NO_TEST = { title: "No test", mark: "·", tone: "", meaning: "there is no such function, or no test of it was selected" };
const UNTRIED = { title: "Not ruled out", mark: "?", tone: "none",
                  meaning: "it passed, but ran none of the tests that show one of the library's faults" };

const REFERENCE = data.bindings[0][0];
const faults = groupBy(tests.filter((test) => test.wrong && test.binding === REFERENCE), (test) => test.routine);
const ran = new Set(tests.filter((test) => test.state.tone !== "none").map((test) => `${test.binding} ${test.twin}`));

// What is wrong in the library is wrong through every binding that can make the call.
function missesAFault(members) {
  const [{ routine, binding }] = members, { precision } = chosenFilters(), devices = new Set(members.map((test) => test.device));
  const revealing = (faults.get(routine) ?? []).filter((test) => devices.has(test.device) && (!precision || test.precision === precision));
  return [...groupBy(revealing, (test) => test.cause).values()].some((some) => !some.some((test) => ran.has(`${binding} ${test.twin}`)));
}

// A cell whose tests the filters hide stays blank, since the dot says that the report has none.
function routineGrid(field, device, placed, used) {
  const key = (test) => `${test.routine} ${test[field]}`;
  const cells = groupBy(placed, key), inReport = new Set(tests.filter((test) => !device || test.device === device).map(key));
  return grid(`by-${field}`, valuesOf(placed, "routine"), valuesOf(placed, field), (routine) => [routine], (routine, column) => {
    const members = cells.get(`${routine} ${column}`);
    if (!members) return inReport.has(`${routine} ${column}`) ? "" : mark(NO_TEST, "span", { role: "img", "aria-label": NO_TEST.title });
    const gravest = stateOfCell(members), count = members.filter((test) => test.state === gravest).length;
    const state = field === "binding" && gravest.tone === "good" && gravest.word !== "fixed" && missesAFault(members) ? UNTRIED : gravest;
    used.add(state);
    return cellLink(`${routine} ${column}`, members, state, { routine, [field]: column, ...device && { device } },
                    field === "binding" && `${count < members.length ? `${count}/` : ""}${members.length}`);
  }, 3);
}

function drawRoutines(shown) {
  const placed = shown.filter((test) => test.routine), used = new Set();
  if (!placed.length) return ["No test of a routine matches."];
  const byDevice = groupBy(placed, (test) => DEVICES.size > 1 && data.kind !== "sweep" ? test.device : "");
  const parts = [["binding", BINDING_NAMES], ["precision", PRECISION_NAMES]].flatMap(([field, names]) => [
    html("h3", {}, `By ${field}`),
    hint(valuesOf(placed, field).filter((value) => names.has(value)).map((value) => `${value}: ${names.get(value)}`).join(" · ")),
    ...["", ...DEVICES.keys()].filter((device) => byDevice.has(device)).flatMap((device) =>
      [device && html("h4", {}, device), routineGrid(field, device, byDevice.get(device), used)])]);
  return [legend([...data.states, UNTRIED].filter((state) => used.has(state)).concat(NO_TEST)),
          hint("A cell shows its gravest result, and leads to its tests. 2/18 means that 2 of its 18 tests have that result."), ...parts];
}
