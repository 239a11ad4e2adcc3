// Appended to a copy of the page by test_page.c. Uses it as a person would, and notes what happened.
(() => {
  const notes = [];
  const note = (name, value) => notes.push(`${name}: ${value}`);
  const count = () => document.getElementById("count").textContent;
  const press = (key) =>
    document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
  const choose = (name, value) => {
    const field = document.getElementById("filters").elements[name];
    field.value = value;
    field.dispatchEvent(new Event("input", { bubbles: true }));
  };

  const stops = document.querySelectorAll('#grid a[tabindex="0"]');
  note("tab stops", stops.length);
  note("points", document.querySelectorAll("#plot .point").length);
  note("at first", count());
  document.getElementById("more").click();
  note("more", count());
  stops[0].focus();
  press("ArrowRight");
  press("ArrowDown");
  note("cell", document.activeElement.getAttribute("aria-label"));
  document.activeElement.click();
  note("opened", `${count()} Focus on ${document.activeElement.id}`);
  document.getElementById("clear").click();
  choose("state", "failed");
  note("failed", count());
  choose("search", "JNI xaxpy");
  note("searched", count());
  note("fetched", performance.getEntriesByType("resource").length);
  document.body.replaceChildren(notes.join("\n"));
})();
