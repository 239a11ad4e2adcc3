// The address is #TARGET?FILTERS, so that Back works and any view can be sent to someone. The target
// is a section, a finding or a test; either half may be missing.

const form = byId("filters");
const fields = [...form.querySelectorAll("input, select")];

const chosenFilters = () => Object.fromEntries(new FormData(form));

function address(target, filters = chosenFilters()) {
  const query = String(new URLSearchParams(Object.entries(filters).filter(([, value]) => value)));
  return `#${target}${query && "?"}${query}`;
}

function parseAddress(hash) {
  const [target, ...query] = hash.slice(1).split("?");
  return { target, filters: new URLSearchParams(query.join("?")) };
}

// A value that this report does not have, in a link made for another, is kept: it matches nothing.
function chooseFilters(filters) {
  for (const field of fields) {
    const value = filters.get(field.name) ?? "";
    if (field.options && ![...field.options].some((option) => option.value === value))
      field.append(new Option(value, value));
    field.value = value;
    if (value) field.parentNode.hidden = false;
  }
}

function matchingTests() {
  const { search, finding, ...exact } = chosenFilters();
  const words = search.toLowerCase().split(/\s+/);
  const chosen = Object.entries(exact).filter(([, value]) => value);
  return tests.filter((test) => chosen.every(([name, value]) => test[name] === value) &&
                                words.every((word) => test.words.includes(word)) &&
                                (!finding || test.findings.some((each) => each.anchor === finding)));
}

// Two findings can have one title, in two parts of the page or on two devices.
function findingOptions() {
  const option = ({ title, anchor, members }) => {
    const devices = valuesOf(members, "device");
    return new Option(devices.length < data.devices.length ? `${title} (${devices.join(", ")})` : title, anchor);
  };
  return [...groupBy(findings.filter((each) => each.members.length), (each) => each.part)]
    .map(([label, some]) => html("optgroup", { label }, ...some.map(option)));
}

function addChoices() {
  for (const select of fields.filter((field) => field.options)) {
    const title = (value) => data.states.find((state) => state.word === value)?.title ?? value;
    const options = select.name === "finding"
      ? findingOptions() : valuesOf(tests, select.name).map((value) => new Option(title(value), value));
    select.append(new Option("All", ""), ...options);
    select.parentNode.hidden = options.length < (select.name === "finding" ? 1 : 2);
  }
}
