// Buttons.

import { colored, html } from "./shared/dom.js";

export const key = (label, click, attributes = {}) =>
  html("button", { class: "key", "data-key": label, click, ...attributes }, label);

export const iconKey = (name, emoji, label, click) =>
  html(
    "button",
    { class: "key icon", "data-key": name, "aria-label": label, title: label, click },
    emoji,
  );

// A button for something that the bot offers.
export function offerKey(offer, act) {
  const main = ["primary", "success"].includes(offer.style);
  return key(offer.label, () => act(offer), {
    class: main ? "key main" : "key",
    "data-key": [offer.verb, ...offer.args].join(" "),
    "data-verb": offer.verb,
    "aria-pressed": offer.current,
  });
}

export const chip = ({ emoji, name }, click, attributes = {}) =>
  html(
    "button",
    { class: "key chip", "data-key": name, click, ...attributes },
    html("span", { "aria-hidden": true }, colored(emoji)),
    name,
  );

export function row(...keys) {
  const present = keys.flat().filter(Boolean);
  return present.length > 0 && html("div", { class: "keys" }, present);
}

// A row that scrolls sideways.
export const strip = (...keys) => html("div", { class: "keys strip" }, keys);
