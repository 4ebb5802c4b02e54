// What a player reads while they hold their card.

import { cardOf } from "./shared/cards.js";
import { html, refill } from "./shared/dom.js";

// A seat's tokens and its glow reach this far beyond it.
const MARGIN = 4;

function coversASeat(panel) {
  const { top, bottom, left } = panel.getBoundingClientRect();
  return [...document.querySelectorAll(".seat")]
    .map((seat) => seat.getBoundingClientRect())
    .some((seat) => seat.top - MARGIN < bottom && seat.bottom > top && seat.right > left);
}

// The seats show what the player has learned, so the words give way to them.
function fit(above, below) {
  const [picture, lines] = above.children;
  const advice = [...below.children];
  if (coversASeat(above)) {
    picture.remove();
    above.classList.add("tight");
  }
  while (lines.lastChild && coversASeat(above)) below.prepend(lines.lastChild);
  if (!lines.lastChild) above.style.visibility = "hidden";
  if (coversASeat(below)) below.classList.add("tight");
  while (advice.length && coversASeat(below)) advice.pop().remove();
}

// What matters most is at the top, since the hand that holds the card covers the bottom.
export function drawHeldCard(node, table, held) {
  const me = held && table.me;
  refill(node, me, () => {
    if (!me) return [];
    const [known, ...rest] = me.text.split("\n");
    const advice = rest
      .filter((line) => !me.prompt.includes(line))
      .map((line) => html("p", {}, line));
    const prompt = me.prompt && html("p", { class: "prompt" }, me.prompt);
    const lines = html("div", {}, html("p", { class: "facts" }, known), prompt);
    const panels = [
      html("div", { class: "known" }, cardOf(table.roles[me.card]), lines),
      html("div", { class: "advice" }, advice),
    ];
    // They can be measured only on the page.
    node.replaceChildren(...panels);
    fit(...panels);
    return panels;
  });
}
