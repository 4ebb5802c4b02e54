// The bot's answer to a tap. It goes away by itself, or at a tap.

import { html, setPixels } from "./shared/dom.js";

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
  node.append(html("p", { class: refused ? "refused" : null }, text.replaceAll("\n\n", "\n")));
  setPixels(node, { keys: document.querySelector(".dock > :last-child").offsetHeight });
  const reading = SHOWN_MS + text.length * MS_PER_CHARACTER;
  timer = setTimeout(clearNotice, stays ? reading * 3 : reading);
}

addEventListener("click", clearNotice);
