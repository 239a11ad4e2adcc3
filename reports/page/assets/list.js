// The list of tests. A timed or watched call has its figures too.

const PAGE_SIZE = 50;

const list = html("div", { id: "list" }), linked = html("div", { id: "linked" });
const more = html("button", { id: "more", type: "button" });
let listed = [];

function failureEntry({ cases, defect, replay, text }) {
  const about = defect ? `The known defect ${defect}` : "No known defect";
  return html("li", {}, cases ? `${about}, in ${counted(cases, "case")}:` : `${about}:`,
              command(replay), html("pre", {}, text));
}

function testEntry(test) {
  const remark = [test.state.title, DEVICES.size > 1 && test.device,
                  test.error && !test.figures && `error ${test.error} of its bound`,
                  test.same && `${counted(test.same, "case")} left out as the same`,
                  test.unchecked && `some went unchecked, since ${test.unchecked}`,
                  ...test.findings.map((each) => each.title)];
  const figures = Object.entries(test.figures ?? {})
    .map(([name, value]) => html("span", {}, html("small", {}, name), value));
  return html("details", { class: "test" },
    html("summary", {}, mark(test.state), html("code", {}, test.name), " ", html("small", {}, distinct(remark).join(" · ")),
         html("span", { class: "figures" }, ...figures)),
    command(test.replay),
    html("pre", {}, distinct([`${test.id}, on ${test.device}`, test.change, test.text]).join("\n")),
    test.failures.length > 1 ? html("ul", { class: "failures" }, ...test.failures.map(failureEntry)) : "",
    ...test.findings.map((each) => html("p", {}, `${each.part}: `, html("a", { href: `#${each.node.id}` }, each.title))),
    html("p", { class: "links" }, html("a", { href: `#${test.anchor}` }, "Link to this test")));
}

function listMore(count) {
  const added = listed.slice(list.children.length, list.children.length + count).map(testEntry);
  list.append(...added);
  more.textContent = `Show more (${listed.length - list.children.length} are left)`;
  more.hidden = list.children.length === listed.length;
  return added;
}

function drawList(shown) {
  listed = shown;
  linked.replaceChildren();
  list.replaceChildren();
  listMore(PAGE_SIZE);
  return [linked, shown.length ? "" : "No test matches the filters.", list, more,
          ...distinct(data.remarks).map((text) => hint(text))];
}

// A test that is far down the list, or that the filters leave out, is put above it.
function entryOf(test) {
  const entry = list.children[listed.indexOf(test)] ?? testEntry(test);
  if (!entry.parentNode)
    linked.replaceChildren(html("h3", {}, "The linked test"), entry, html("h3", {}, "All that match"));
  return entry;
}
