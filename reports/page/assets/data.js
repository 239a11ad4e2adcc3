// The tests, as html_data.c wrote them, and the findings that each belongs to.

const PRECISION_NAMES = { S: "single", D: "double", C: "complex single", Z: "complex double", H: "half" };
const PRECISIONS = Object.keys(PRECISION_NAMES);

const data = JSON.parse(byId("data").textContent);
const BINDING_NAMES = new Map(data.bindings.map(({ name, title }) => [name, title]));

const tests = data.tests.map((row) => {
  const [id, rank, place, routine, precision, error, errorBefore, cause, defects, change, replay, text,
         failures] = row;
  const [group, binding = ""] = id.split(".");
  return { id, rank, routine, precision, error, errorBefore, cause, change, replay, text, failures,
           group, binding, state: data.states[rank].word, device: data.devices[place], findings: [],
           anchor: `test/${encodeURIComponent(id)}${place ? `@${place + 1}` : ""}`,
           words: [id, cause, defects, change, text].join("\n").toLowerCase() };
}).sort((a, b) => a.rank - b.rank);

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
  const members = [...node.querySelectorAll(".members a")]
    .map((link) => testsByAnchor.get(unescaped(link.getAttribute("href").slice(1))));
  const finding = { node, members, anchor: node.id, title: node.querySelector(".title").textContent,
                    part: node.parentNode.querySelector("h3").textContent };
  for (const test of members) test.findings.push(finding);
  return finding;
});

function valuesOf(items, field) {
  const values = [...new Set(items.map((item) => item[field]))].filter(Boolean);
  if (field === "state") return values;
  const order = { precision: PRECISIONS, device: data.devices, binding: [...BINDING_NAMES.keys()] }[field] ?? [];
  // A later release's report can have bindings that this one does not know. They come last.
  const position = (value) => order.includes(value) ? order.indexOf(value) : order.length;
  return values.sort().sort((a, b) => position(a) - position(b));
}

function mark(rank, tag = "span", attributes = {}) {
  const state = data.states[rank];
  return html(tag, { class: `mark ${state.tone}`, title: state.title, ...attributes }, state.mark);
}
