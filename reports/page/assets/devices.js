// The grid of devices or kernel sets against routines, for `--as-device all`. The gravest come first.

const MOST_ROUTINES_IN_FULL = 6;

// The precisions that have the gravest result.
const lettersOf = (members) => valuesOf(members.filter((test) => test.state === members[0].state), "precision").join("");

const deviceTitle = (device) => [html("a", { href: address("devices", { device }), tabindex: -1 }, device), " ",
                                 html("small", {}, DEVICES.get(device).result)];

function drawDevices(shown) {
  const placed = shown.filter((test) => test.routine);
  if (!placed.length) return [`No ${data.deviceWord} matches the filters.`];
  const cells = groupBy(placed, (test) => `${test.routine} on ${test.device}`);
  const routines = groupBy(placed, (test) => test.routine), devices = distinct(placed.map((test) => test.device));
  const isQuiet = (name) => routines.size > MOST_ROUTINES_IN_FULL && isHarmless(routines.get(name)[0].state);
  const quiet = [...routines.keys()].filter(isQuiet).sort().map((name) => `${name} (${lettersOf(routines.get(name))})`);
  const cell = (device, routine) => {
    const name = `${routine} on ${device}`, members = cells.get(name);
    return members ? cellLink(name, members, members[0].state, { routine, device }, lettersOf(members)) : "";
  };
  return [hint(`${devices.length} of ${counted(DEVICES.size, data.deviceWord)}. Letters are the precisions with that result.`),
          grid("by-device", devices, [...routines.keys()].filter((name) => !isQuiet(name)), deviceTitle, cell),
          legend(distinct([...cells.values()].map(([test]) => test.state))),
          quiet.length ? hint(`Right wherever they ran: ${quiet.join(", ")}.`) : ""];
}
