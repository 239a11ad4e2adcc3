// Narrowing the findings, which html_finding.c wrote.

const MOST_WORKAROUNDS = 3;
const CONCERNS = new Map(data.concerns.map(([id, names]) => [id, split(names, ",")]));

// A defect that no matching test showed still matters to a reader who chose a routine that it is listed for.
function isListedFor(finding, chosen) {
  const names = CONCERNS.get(finding.defect) ?? [];
  const fits = (name) => ["routine", "precision"].every((key) => !chosen[key] || FUNCTIONS.get(name)?.[key] === chosen[key]);
  const words = [finding.title, finding.defect, ...names].join(" ").toLowerCase();
  if (chosen.state || chosen.finding || !split(chosen.search.toLowerCase(), /\s+/).every((word) => words.includes(word)))
    return false;
  return finding.members.length ? Boolean(chosen.routine) && names.some(fits) : !names.length || names.some(fits);
}

// Where the filters leave out some of its tests, the example is of one that they keep.
function exampleOf(finding, kept) {
  if (kept.length === finding.members.length || finding.node.querySelector(".past")) return finding.example;
  const [, , replay, text] = kept[0]?.failures.find(([, defect]) => defect === finding.defect) ?? [];
  return html("div", { class: "example" }, ...kept.length
    ? [hint(`${kept.length} of its tests match, such as ${kept[0].name}:`), command(replay), html("pre", {}, text ?? kept[0].text)]
    : ["It is listed for this routine too, but no test that matches showed it."]);
}

function workarounds(shown) {
  const devices = distinct(shown.filter((test) => test.wrong).map((test) => DEVICES.get(test.device)))
    .filter((device) => device.workaround);
  if (devices.length > MOST_WORKAROUNDS)
    return [html("p", {}, `Other kernel parameters cure defects on ${devices.length} of these devices. Choose one for its command.`)];
  return devices.flatMap(({ name, workaround }) => [
    html("p", {}, html("b", {}, `Workaround for ${name}.`), " Its kernel parameters make calls go wrong. This writes " +
                  "a source file that gives it others; --emit takes java and python too."), command(workaround)]);
}

function drawFindings(shown) {
  const matching = new Set(shown), chosen = chosenFilters();
  for (const finding of findings) {
    const kept = finding.members.filter((test) => matching.has(test));
    finding.node.hidden = !kept.length && !isListedFor(finding, chosen);
    finding.node.querySelector(".example").replaceWith(exampleOf(finding, kept));
  }
  for (const part of document.querySelectorAll(".kind")) {
    const all = part.querySelectorAll(".finding").length, left = part.querySelectorAll(".finding:not([hidden])").length;
    const count = part.querySelector("small");
    count.dataset.all ??= count.textContent;
    count.textContent = left < all ? `${left} of ${count.dataset.all}` : count.dataset.all;
    part.hidden = !left;
  }
  return [findings.length && findings.every(({ node }) => node.hidden) ? "No finding matches the filters." : "", ...workarounds(shown)];
}
