// The list of tests.

const PAGE_SIZE = 50;

let matching = [];

function failureEntry([defect, cases, replay, text]) {
  const about = defect ? `The known defect ${defect}` : "No known defect";
  return html("li", {}, cases ? `${about}, in ${counted(cases, "case")}:` : `${about}:`,
              command(replay), html("pre", {}, text));
}

function testDetails(test) {
  const links = test.findings.map((finding) =>
    html("p", {}, `${finding.part}: `, html("a", { href: `#${finding.anchor}` }, finding.title)));
  return [command(test.replay),
          html("pre", {}, [`On ${test.device}`, test.change, test.text].filter(Boolean).join("\n")),
          test.failures.length ? html("ul", { class: "failures" }, ...test.failures.map(failureEntry)) : "",
          ...links,
          html("p", { class: "links" }, html("a", { href: `#${test.anchor}` }, "Link to this test"))];
}

function testEntry(test) {
  const remark = [data.states[test.rank].title, data.devices.length > 1 && test.device,
                  test.error && `error ${test.error} of its bound`,
                  ...new Set(test.findings.map((finding) => finding.title))];
  return html("details", { class: "test" },
    html("summary", {}, mark(test.rank), html("code", {}, test.id), " ",
         html("small", {}, remark.filter(Boolean).join(" · "))),
    ...testDetails(test));
}

function listMore(count) {
  const list = byId("list");
  const added = matching.slice(list.children.length, list.children.length + count).map(testEntry);
  list.append(...added);
  byId("more").textContent = `Show more (${matching.length - list.children.length} are left)`;
  byId("more").hidden = list.children.length === matching.length;
  return added;
}

function drawList(shown) {
  matching = shown;
  byId("linked").replaceChildren();
  byId("list").replaceChildren();
  byId("empty").hidden = shown.length > 0;
  listMore(PAGE_SIZE);
}

// A test that is far down the list, or that the filters leave out, is put above it.
function entryOf(test) {
  const listed = byId("list").children[matching.indexOf(test)];
  if (listed) return listed;
  const entry = testEntry(test);
  byId("linked").replaceChildren(html("h3", {}, "The linked test"), entry, html("h3", {}, "All that match"));
  return entry;
}
