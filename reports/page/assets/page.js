// Joins the parts: follows the address, redraws on a change of filters, and keeps things in view.

let drawnFor = null;

function draw() {
  if (drawnFor === address("")) return;
  drawnFor = address("");
  const shown = matchingTests();
  drawGrids(shown);
  drawList(shown);
  drawPlot(shown);
  byId("count").textContent = `${shown.length} of ${counted(tests.length, "test")} match`;
  for (const link of document.querySelectorAll("nav a, #count"))
    link.setAttribute("href", address(parseAddress(link.hash).target));
  measureBar();
}

// page.css keeps this much room above whatever is scrolled to.
function measureBar() {
  const height = getComputedStyle(form).position === "sticky" ? form.offsetHeight : 0;
  byId("explorer").style.setProperty("--bar", `${height}px`);
}

function reveal(node) {
  for (let fold = node.closest("details"); fold; fold = fold.parentNode.closest("details"))
    fold.open = true;
  const handle = node.querySelector(":scope > summary") ?? node;
  if (handle === node) node.tabIndex = -1;
  handle.focus({ preventScroll: true });
  node.scrollIntoView();
}

function nodeOf(target) {
  const name = unescaped(target);
  if (testsByAnchor.has(name)) return entryOf(testsByAnchor.get(name));
  return findings.find((finding) => unescaped(finding.anchor) === name)?.node ?? byId(name);
}

function followAddress() {
  const { target, filters } = parseAddress(location.hash);
  chooseFilters(filters);
  draw();
  byId("linked").replaceChildren();
  const node = target && nodeOf(target);
  byId("missing").hidden = !target || Boolean(node);
  byId("missing").textContent = `The link leads to ${unescaped(target)}, which this report does not have.`;
  if (target) reveal(node ?? byId("missing"));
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
  const parts = [...byId("explorer").querySelectorAll("section")];
  const ceiling = Math.max(form.getBoundingClientRect().bottom, 0);
  return parts.find((part) => {
    const { top, bottom, height } = part.getBoundingClientRect();
    return 2 * (Math.min(bottom, innerHeight) - Math.max(top, ceiling)) >= Math.min(height, innerHeight - ceiling);
  }) ?? parts[0];
}

// The parts change in height, so the one that was being read is put back under the bar. Words are
// searched for in the list, so a search shows that.
function filtersChanged(event) {
  if (drawnFor === address("")) return;
  const read = partBeingRead();
  const shown = event.target.name === "search" && read.id === "routines" ? byId("tests") : read;
  history.replaceState(null, "", address(shown.id));
  draw();
  if (getComputedStyle(form).position === "sticky") shown.scrollIntoView();
}

// For browsers that, when they move the focus, take what lies under the bar to be in view.
function uncoverFocus({ target }) {
  if (form.contains(target) || !target.matches(":focus-visible")) return;
  if (target.getBoundingClientRect().top < form.getBoundingClientRect().bottom) target.scrollIntoView();
}

function toggleChoices() {
  byId("toggle").setAttribute("aria-expanded", form.classList.toggle("expanded"));
}

function equipFindings() {
  for (const node of document.querySelectorAll(".command")) equipCommand(node);
  for (const { node, anchor, members } of findings)
    if (members.length)
      node.querySelector(".links").prepend(
        html("a", { href: address("routines", { finding: anchor }) }, "Show only its tests"));
}

addChoices();
equipFindings();
form.addEventListener("input", filtersChanged);
form.addEventListener("change", filtersChanged);
form.addEventListener("submit", (event) => event.preventDefault());
byId("clear").addEventListener("click", (event) => { form.reset(); filtersChanged(event); });
byId("toggle").addEventListener("click", toggleChoices);
byId("more").addEventListener("click", () => listMore(10 * PAGE_SIZE)[0].firstChild.focus());
for (const grid of document.querySelectorAll(".grid")) grid.addEventListener("keydown", moveInGrid);
byId("explorer").addEventListener("focusin", uncoverFocus);
document.addEventListener("click", followLink);
addEventListener("hashchange", followAddress);
addEventListener("resize", measureBar);
new ResizeObserver(measureBar).observe(form);
byId("explorer").hidden = false;
followAddress();
// The browser's own jump to a fragment comes later, and takes the focus away.
addEventListener("load", () => requestAnimationFrame(followAddress));
