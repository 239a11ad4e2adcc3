// Making elements. Text from a report reaches the page only as text nodes and attribute values.

const byId = (id) => document.getElementById(id);

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}
const html = (tag, attributes, ...children) => fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

function groupBy(items, key) {
  const groups = new Map();
  for (const item of items) {
    if (!groups.has(key(item))) groups.set(key(item), []);
    groups.get(key(item)).push(item);
  }
  return groups;
}

const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
const distinct = (values) => [...new Set(values)].filter(Boolean);
const split = (text, separator) => text.split(separator).filter(Boolean);
const hint = (...children) => html("p", { class: "hint" }, ...children);
