// The address is #PLACE?FILTERS, so that Back works and any view can be sent to someone. The place is a
// section, a finding or a test; either half may be missing.

const form = byId("filters");
const wordsOf = (search) => split(search.toLowerCase(), /\s+/);
const squeezed = (text) => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

// "rtx4090" finds an RTX 4090.
function hasWords(test, search) {
  test.words ??= [test.id, test.name, test.cause, test.change, test.text, test.state.title, test.wrong ? "wrong" : "",
                  ...test.findings.flatMap((each) => [each.title, each.defect])].join("\n").toLowerCase();
  test.place ??= DEVICES.size > 1 ? squeezed(test.device) : "";
  return wordsOf(search).every((word) => test.words.includes(word) || test.place.includes(squeezed(word) || " "));
}

const byField = (label, name) => ({ label, name, matches: (test, value) => test[name] === value,
                                    options: () => valuesOf(tests, name).map((value) => new Option(value, value)) });

// Two findings can have one title, in two parts of the page or on two devices.
function findingOptions() {
  const option = ({ title, anchors, members }) => {
    const [device, other] = distinct(members.map((test) => test.device));
    return new Option(DEVICES.size > 1 && !other ? `${title} (${device})` : title, anchors[0]);
  };
  return [...groupBy(findings.filter((each) => each.members.length), (each) => each.part)]
    .map(([label, some]) => html("optgroup", { label }, ...some.map(option)));
}

const FILTERS = [
  { name: "search", matches: hasWords },
  { label: "Result", name: "state",
    matches: (test, value) => value === "wrong" ? test.wrong : value === test.state.word || value === test.state.also,
    options: () => [...tests.some((test) => test.wrong) ? [new Option("Wrong in any way", "wrong")] : [],
                    ...distinct(tests.map((test) => test.state)).map((state) => new Option(state.title, state.word))] },
  { label: "Finding", name: "finding", options: findingOptions, fewest: 1,
    matches: (test, value) => test.findings.some((each) => each.anchors.includes(unescaped(value))) },
  byField("Group", "group"), byField("Routine", "routine"), byField("Precision", "precision"),
  byField("Binding", "binding"), byField(DEVICE_TITLE, "device"),
];

const chosenFilters = () => Object.fromEntries(new FormData(form));

function matchingTests() {
  const chosen = chosenFilters(), active = FILTERS.filter(({ name }) => chosen[name]);
  return tests.filter((test) => active.every(({ name, matches }) => matches(test, chosen[name])));
}

function address(place, filters = chosenFilters()) {
  const query = String(new URLSearchParams(Object.entries(filters).filter(([, value]) => value)));
  return `#${place}${query && "?"}${query}`;
}

// A device's entry is the page narrowed to it, and the calls of `watch` are its tests.
function parseAddress(hash) {
  const [place, ...query] = hash.slice(1).split("?");
  const filters = new URLSearchParams(query.join("?"));
  if (place.startsWith("device/")) filters.set("device", unescaped(place.slice("device/".length)));
  return { place: place.startsWith("device/") ? "devices" : place === "calls" ? "tests" : place, filters };
}

// A value that this report does not have, in a link made for another, is kept: it matches nothing.
function chooseFilters(filters) {
  for (const field of form.querySelectorAll("input, select")) {
    const value = filters.get(field.name) ?? "";
    if (field.options && ![...field.options].some((option) => option.value === value))
      field.append(new Option(value, value));
    field.value = value;
    if (value) field.parentNode.hidden = false;
  }
}

function addChoices() {
  for (const { label, name, options, fewest = 2 } of FILTERS.filter((filter) => filter.options)) {
    const choices = options();
    const node = html("label", {}, label, html("select", { name }, new Option("All", ""), ...choices));
    node.hidden = choices.length < fewest;
    form.lastElementChild.before(node);
  }
}
