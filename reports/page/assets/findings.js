// Narrowing the findings, which html_finding.c wrote.

const MOST_WORKAROUNDS = 3;
const CONCERNS = new Map(data.concerns.map(([id, names]) => [id, split(names, ",")]));

// A defect that no matching test showed still matters to a reader who chose a routine that it is listed for.
function isListedFor({ title, defect, members }, { state, finding, search, routine, precision }) {
  const names = CONCERNS.get(defect) ?? [], words = [title, defect, ...names].join(" ").toLowerCase();
  if (state || finding || !wordsOf(search).every((word) => words.includes(word))) return false;
  const fits = names.map((name) => FUNCTIONS.get(name) ?? {}).some((called) =>
    (!routine || called.routine === routine) && (!precision || called.precision === precision));
  return members.length ? routine && fits : !names.length || fits;
}

// Where the filters leave out some of its tests, the example is of one that they keep.
function exampleOf({ node, members, defect, example }, kept) {
  if (kept.length === members.length || node.querySelector(".past")) return example;
  const made = html("div", { class: "example" }), [test] = kept;
  if (!test) return fill(made, {}, ["It is listed for this routine too, but no test that matches showed it."]);
  const { replay, text } = test.failures.find((each) => each.defect === defect) ?? test;
  return fill(made, {}, [hint(`Of its tests, ${kept.length} match. One is ${test.name}:`), command(replay),
                         html("pre", {}, text)]);
}

function workarounds(shown) {
  const devices = distinct(shown.map((test) => test.wrong && DEVICES.get(test.device))).filter((one) => one.workaround);
  if (devices.length > MOST_WORKAROUNDS)
    return [`Other kernel parameters cure defects on ${devices.length} of these devices. Choose one for its command.`];
  return devices.flatMap(({ name, workaround }) => [
    html("p", {}, html("b", {}, `Workaround for ${name}.`), " Its kernel parameters make some calls go wrong. " +
         "This writes a source file that gives it others; --emit takes java and python too."), command(workaround)]);
}

const noFindingMatches = () => findings.every(({ node }) => node.hidden);

function drawFindings(shown) {
  const matching = new Set(shown), chosen = chosenFilters();
  for (const finding of findings) {
    const kept = finding.members.filter((test) => matching.has(test));
    finding.node.hidden = !kept.length && !isListedFor(finding, chosen);
    finding.node.querySelector(".example").replaceWith(exampleOf(finding, kept));
  }
  for (const part of document.querySelectorAll(".kind")) {
    const left = part.querySelectorAll(".finding:not([hidden])").length;
    part.querySelector("output").textContent = part.querySelector(".finding[hidden]") ? `${left} of ` : "";
    part.hidden = !left;
  }
  return [findings.length && noFindingMatches() ? "No finding matches the filters." : "", ...workarounds(shown)];
}
