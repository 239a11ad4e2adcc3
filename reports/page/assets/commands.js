// Copying a command: by its button, or by Ctrl+C once Tab has reached and so selected it.

async function copyCommand(text, button) {
  getSelection().selectAllChildren(text);
  let copied = true;
  try {
    await navigator.clipboard.writeText(text.textContent);
  } catch {
    // A page that is served without TLS has only the older way.
    copied = document.execCommand("copy");
  }
  button.textContent = copied ? "Copied" : "Press Ctrl+C";
}

function equipCommand(node) {
  const text = node.firstChild;
  const button = html("button", { type: "button", "aria-live": "polite" }, "Copy");
  text.addEventListener("focus", () => getSelection().selectAllChildren(text));
  button.addEventListener("click", () => copyCommand(text, button));
  button.addEventListener("blur", () => { button.textContent = "Copy"; });
  node.append(button);
  return node;
}

const command = (text) =>
  text ? equipCommand(html("div", { class: "command" }, html("pre", { tabindex: 0 }, text))) : "";
