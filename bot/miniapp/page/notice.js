// The bot's answer to a tap. It goes away by itself, or at a touch.

import { html } from "./shared/dom.js";

const SHOWN_MS = 2200;
const MS_PER_CHARACTER = 45;
const node = document.querySelector("#notice");
let timer = null;

export function clearNotice() {
  clearTimeout(timer);
  node.replaceChildren();
}

export function notify({ text, refused, stays }) {
  clearNotice();
  if (!text) return;
  // Nothing outside an open sheet can be seen or touched.
  (document.querySelector("dialog[open]") ?? document.querySelector("main")).append(node);
  node.append(html("p", { class: refused ? "refused" : null }, text));
  const reading = SHOWN_MS + text.length * MS_PER_CHARACTER;
  timer = setTimeout(clearNotice, stays ? reading * 3 : reading);
}

addEventListener("pointerdown", clearNotice);
