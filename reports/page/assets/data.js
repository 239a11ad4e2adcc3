// The tests, as html_data.c wrote them, and the findings that each belongs to.

const PRECISION_NAMES = new Map(Object.entries(
  { S: "single", D: "double", C: "complex single", Z: "complex double", H: "half" }));
const PRECISIONS = [...PRECISION_NAMES.keys()];

const data = JSON.parse(byId("data").textContent);
const BINDING_NAMES = new Map(data.bindings);
const FUNCTIONS = new Map(data.functions);
const DEVICES = new Map(data.devices.map((device) => [device.name, device]));
// For a host library, each of those is a kernel set.
const DEVICE_TITLE = data.deviceWord[0].toUpperCase() + data.deviceWord.slice(1);
const textsAt = (positions) => positions.map((position) => data.texts[position]);

function failureOf([cases, positions]) {
  const [defect, replay, text] = textsAt(positions);
  return { cases, defect, replay, text };
}

// `twin` is the same for the tests that differ only in their binding.
const testsInOrder = data.tests.map(([texts, rank, place, wrong, same, error, errorBefore, failures, more]) => {
  const [id, name, called, cause, change, replay, text] = textsAt(texts);
  const [group, binding = "", ...rest] = id.split(".");
  return { id, name, called, cause, change, replay, text, rank, wrong, same, error, errorBefore, group, binding,
           routine: "", precision: "", weight: -1, ...FUNCTIONS.get(called), ...more,
           state: data.states[rank], device: data.devices[place].name, findings: [], twin: [place, group, rest].join(),
           failures: failures.map(failureOf),
           anchor: `test/${encodeURIComponent(id)}${place ? `@${place + 1}` : ""}` };
});
const tests = [...testsInOrder].sort((a, b) => a.rank - b.rank || b.weight - a.weight);

// Browsers, mail programs and html_page.c differ in what they escape.
function unescaped(anchor) {
  try {
    return decodeURIComponent(anchor);
  } catch {
    return anchor;
  }
}

const testsByAnchor = new Map(tests.map((test) => [unescaped(test.anchor), test]));

const findings = [...document.querySelectorAll(".finding")].map((node) => {
  const { anchors, tests: positions, defect = "" } = node.dataset;
  const finding = { node, defect, anchors: split(anchors, " ").map(unescaped),
                    members: split(positions, " ").map((position) => testsInOrder[position]),
                    title: node.querySelector(".title").textContent, example: node.querySelector(".example"),
                    part: node.parentNode.querySelector("h3").textContent };
  for (const test of finding.members) test.findings.push(finding);
  return finding;
});

function valuesOf(items, field) {
  const order = { precision: PRECISIONS, device: [...DEVICES.keys()], binding: [...BINDING_NAMES.keys()] }[field] ?? [];
  // A later release's report can have bindings that this one does not know. They come last.
  const position = (value) => order.includes(value) ? order.indexOf(value) : order.length;
  return distinct(items.map((item) => item[field])).sort().sort((a, b) => position(a) - position(b));
}

const mark = (state, tag = "span", attributes = {}) =>
  html(tag, { class: `mark ${state.tone}`, title: state.title, ...attributes }, state.mark);
