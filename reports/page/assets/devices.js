// The grid of devices against routines, for `--as-device all`. The gravest come first.

const MOST_QUIET_ROUTINES = 6;

const lettersOf = (members, state) => valuesOf(members.filter((test) => test.state === state), "precision").join("");

function drawDevices(shown) {
  const placed = shown.filter((test) => test.routine), cells = groupBy(placed, (test) => `${test.routine} ${test.device}`);
  if (!placed.length) return ["No device matches the filters."];
  const routines = [...groupBy(placed, (test) => test.routine)], devices = distinct(placed.map((test) => test.device));
  const quiet = routines.length <= MOST_QUIET_ROUTINES ? [] : routines.filter(([, [test]]) => ["passed", "unchanged"].includes(test.state.word));
  const title = (device) => [html("a", { href: address("devices", { device }), tabindex: -1 }, device), " ",
                             html("small", {}, DEVICES.get(device).result)];
  const table = grid("by-device", devices, routines.filter((each) => !quiet.includes(each)).map(([routine]) => routine), title, (device, routine) => {
    const members = cells.get(`${routine} ${device}`);
    return members ? cellLink(`${routine} on ${device}`, members, members[0].state, { routine, device }, lettersOf(members, members[0].state)) : "";
  });
  return [hint(`${devices.length} of ${counted(DEVICES.size, "device")}. A name leads to its findings. Letters are the precisions with that result.`),
          table, legend(distinct([...cells.values()].map(([test]) => test.state))),
          quiet.length ? hint(`Right wherever they ran: ${quiet.map(([name, some]) => `${name} (${lettersOf(some, some[0].state)})`).sort().join(", ")}.`) : ""];
}
