export const byId = (id) => document.getElementById(id);

/** Strings among the children become text nodes. Nothing on this page is parsed as HTML. */
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export const button = (properties, ...children) =>
  element("button", { type: "button", ...properties }, ...children);

const TINTS = 6;

export const tintOf = (person) => `tint-${person.id % TINTS}`;

export function avatar(person) {
  const initial = [...person.name][0].toUpperCase();
  return element("span", { className: `avatar ${tintOf(person)}`, ariaHidden: "true" }, initial);
}
