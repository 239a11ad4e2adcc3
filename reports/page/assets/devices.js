// The page of all devices: the search in its table, and links that open what they lead to.

const deviceRows = [...document.querySelectorAll("#matrix tbody tr")];
const deviceEntries = [...document.querySelectorAll("#devices > details")];
const search = byId("device-search");

function narrowDevices() {
  const words = search.querySelector("input").value.toLowerCase().split(/\s+/);
  deviceRows.forEach((row, position) => {
    const text = row.dataset.words.toLowerCase();
    row.hidden = deviceEntries[position].hidden = !words.every((word) => text.includes(word));
  });
  const shown = deviceRows.filter((row) => !row.hidden).length;
  search.querySelector("output").textContent = `${shown} of ${counted(deviceRows.length, "device")}`;
}

function openLinked() {
  const node = byId(location.hash.slice(1));
  if (!node?.matches("details")) return;
  node.hidden = false;
  node.open = true;
  node.querySelector("summary").focus({ preventScroll: true });
  node.scrollIntoView();
}

for (const node of document.querySelectorAll(".command")) equipCommand(node);
search.addEventListener("input", narrowDevices);
addEventListener("hashchange", openLinked);
search.hidden = false;
narrowDevices();
openLinked();
