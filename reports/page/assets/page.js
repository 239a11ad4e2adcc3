// Joins the parts: follows the address, redraws on a change of filters, and keeps things in view.

const ofCalls = data.kind === "bench" || data.kind === "watch";
const SECTIONS = {
  devices: [`${DEVICE_TITLE}s`, drawDevices], findings: ["Findings", drawFindings], speed: ["Speed", drawSpeed],
  routines: ["Routines", drawRoutines], kernels: ["Kernels and the data that they met", drawKernels],
  tests: [ofCalls ? "Calls" : "Tests", drawList], accuracy: ["Accuracy", drawAccuracy],
  environment: ["Environment", () => []],
};

// Each kind of page leads with its answer. Where calls have nothing to report, they are the answer.
function sectionOrder() {
  const calls = data.kind === "bench" ? ["speed", "tests"] : ["tests"];
  const lead = data.kind === "sweep" ? ["devices", "findings", "tests"]
    : !ofCalls ? ["findings", "routines", meetings.length && "kernels", "tests"]
    : findings.some(({ members }) => members.length) ? ["findings", ...calls] : [...calls, "findings"];
  return distinct([...lead, "routines", "accuracy", "environment"]);
}

const sections = sectionOrder().map((id) => {
  const [title, drawBody] = SECTIONS[id], body = html("div", {});
  const node = byId(id) ?? html("section", { id }, html("h2", {}, title));
  (node.querySelector(":scope > p") ?? node.querySelector("h2")).after(body);
  form.parentNode.append(node);
  document.querySelector("nav").append(html("a", { href: `#${id}` }, title.split(" ")[0]));
  return { node, body, drawBody };
});

let drawnFor = null;

function draw() {
  if (drawnFor === address("")) return;
  drawnFor = address("");
  const shown = matchingTests();
  for (const { body, drawBody } of sections) body.replaceChildren(...drawBody(shown));
  byId("count").textContent = `${shown.length} of ${counted(tests.length, "test")} match`;
  for (const link of document.querySelectorAll("nav a, #count"))
    link.setAttribute("href", address(parseAddress(link.hash).place));
  measureBar();
}

// page.css keeps this much room above whatever is scrolled to.
function measureBar() {
  const height = getComputedStyle(form).position === "sticky" ? form.offsetHeight : 0;
  form.parentNode.style.setProperty("--bar", `${height}px`);
}

function reveal(node) {
  for (let fold = node.closest("details"); fold; fold = fold.parentNode.closest("details"))
    Object.assign(fold, { open: true, hidden: false });
  const handle = node.querySelector(":scope > summary") ?? node;
  if (handle === node) node.tabIndex = -1;
  handle.focus({ preventScroll: true });
  node.scrollIntoView();
}

function nodeOf(place) {
  const name = unescaped(place);
  if (testsByAnchor.has(name)) return entryOf(testsByAnchor.get(name));
  return findings.find((finding) => finding.anchors.includes(name))?.node ?? byId(name);
}

function followAddress() {
  const { place, filters } = parseAddress(location.hash);
  chooseFilters(filters);
  draw();
  linked.replaceChildren();
  const node = place && nodeOf(place);
  byId("missing").hidden = !place || Boolean(node);
  byId("missing").textContent = `The link leads to ${unescaped(place)}, which this report does not have.`;
  if (place) reveal(node ?? byId("missing"));
}

// A link that names no filters keeps those that are set.
function followLink(event) {
  const href = event.target.closest("a")?.getAttribute("href");
  if (!href?.startsWith("#") || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  const next = href.includes("?") ? href : address(href.slice(1));
  if (next !== location.hash) history.pushState(null, "", next);
  followAddress();
}

// The first part that is at least half in view, or that fills half of the room under the bar.
function partBeingRead() {
  const parts = sections.map(({ node }) => node);
  const ceiling = Math.max(form.getBoundingClientRect().bottom, 0);
  return parts.find((part) => {
    const { top, bottom, height } = part.getBoundingClientRect();
    return 2 * (Math.min(bottom, innerHeight) - Math.max(top, ceiling)) >= Math.min(height, innerHeight - ceiling);
  }) ?? parts[0];
}

// The parts change in height, so the one that was being read is put back under the bar. Where that
// has nothing left to show for the words, the list has.
function filtersChanged(event) {
  if (drawnFor === address("")) return;
  const read = partBeingRead();
  draw();
  const next = read.id === "findings" && noFindingMatches() ? read.nextElementSibling : read;
  const shown = event.target.name === "search" && next.id === "routines" ? byId("tests") : next;
  history.replaceState(null, "", address(shown.id));
  if (getComputedStyle(form).position === "sticky") shown.scrollIntoView();
}

// For browsers that, when they move the focus, take what lies under the bar to be in view.
function uncoverFocus({ target }) {
  if (!target.closest("section") || !target.matches(":focus-visible")) return;
  if (target.getBoundingClientRect().top < form.getBoundingClientRect().bottom) target.scrollIntoView();
}

addChoices();
for (const node of document.querySelectorAll(".command")) equipCommand(node);
// On a phone, the answer comes before the circumstances.
for (const fold of document.querySelectorAll(".brief")) fold.open = !matchMedia("(max-width: 44rem)").matches;
form.addEventListener("input", filtersChanged);
form.addEventListener("change", filtersChanged);
form.addEventListener("submit", (event) => event.preventDefault());
byId("clear").addEventListener("click", (event) => { form.reset(); filtersChanged(event); });
byId("toggle").addEventListener("click", ({ target }) =>
  target.setAttribute("aria-expanded", form.classList.toggle("expanded")));
more.addEventListener("click", () => listMore(10 * PAGE_SIZE)[0].firstChild.focus());
form.parentNode.addEventListener("focusin", uncoverFocus);
document.addEventListener("click", followLink);
addEventListener("hashchange", followAddress);
addEventListener("resize", measureBar);
new ResizeObserver(measureBar).observe(form);
byId("plain").remove();
form.hidden = false;
followAddress();
// The browser's own jump to a fragment comes later, and takes the focus away.
addEventListener("load", () => requestAnimationFrame(followAddress));
