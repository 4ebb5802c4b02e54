// Making elements. A string that is given as a child is only ever text.

function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, value);
    else if (value !== null && value !== undefined) node.setAttribute(name, value);
  }
  node.append(...children.flat(2).filter(Boolean));
  return node;
}

// An attribute whose value is a function is a listener for the event of that name.
export const html = (tag, attributes = {}, ...children) =>
  filled(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export function setPixels(node, lengths) {
  for (const [name, length] of Object.entries(lengths)) {
    node.style.setProperty(`--${name}`, `${length}px`);
  }
}

const drawnFrom = new WeakMap();

// Makes the children anew only if `data` has changed, so that focus and animations are left alone.
export function refill(node, data, children) {
  const key = JSON.stringify(data);
  if (drawnFrom.get(node) === key) return;
  drawnFrom.set(node, key);
  const focused = node.contains(document.activeElement) && document.activeElement.dataset.key;
  node.replaceChildren(...[children()].flat(3).filter(Boolean));
  if (focused) node.querySelector(`[data-key="${CSS.escape(focused)}"]`)?.focus();
}

export const wantsStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

// The selector asks for the colored form of a symbol that also has a plain one.
export const colored = (emoji) => (emoji.endsWith("\ufe0f") ? emoji : `${emoji}\ufe0f`);
