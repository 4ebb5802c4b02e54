// The top of the page: the phase, its clock, and the ways to the sheets.

import { refill } from "./shared/dom.js";
import { newCard } from "./shared/cards.js";
import { iconKey, offerKey } from "./keys.js";
import { buzz } from "./telegram.js";

const URGENT_SECONDS = 10;
const [title, clock, tools] = document.querySelectorAll("h1, #clock, #tools");
let timer = null;

function countDown(endsAt, length) {
  clearTimeout(timer);
  const left = Math.max(0, endsAt - Date.now());
  const seconds = Math.ceil(left / 1000);
  const parts = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60, seconds % 60].slice(
    seconds < 3600 ? 1 : 0,
  );
  const digits = (part, index) => String(part).padStart(index ? 2 : 1, "0");
  clock.textContent = parts.map(digits).join(":");
  clock.style.setProperty("--left", Math.min(1, left / length));
  const urgent = seconds <= URGENT_SECONDS;
  if (urgent && !clock.classList.contains("urgent")) buzz("warning");
  clock.classList.toggle("urgent", urgent);
  if (left) timer = setTimeout(countDown, left % 1000 || 1000, endsAt, length);
}

function toolsFor(table, desk) {
  if (table.reveal)
    return [...table.buttons, table.reveal.again]
      .filter(Boolean)
      .map((offer) => offerKey(offer, desk.act));
  const tool = (name, icon) => iconKey(name, icon, table.words[name], () => desk.open(name));
  const talking = ["day", "vote"].includes(table.phase) || table.announcements.length > 0;
  return [
    talking && tool("talk", "💬"),
    tool("deck", newCard()),
    table.more.length > 0 && tool("more", "⋯"),
  ];
}

// The time left is counted from the bot's clock, since a phone's may be wrong.
export function drawHeading(table, desk) {
  refill(title, table.title, () => table.title);
  document.title = table.title;
  clock.hidden = table.ends_at === null;
  clearTimeout(timer);
  if (!clock.hidden) countDown(Date.now() + table.ends_at - table.now, table.length);
  refill(
    tools,
    [
      table.game,
      table.phase,
      table.language,
      table.announcements.length,
      table.more.length,
      table.reveal && [table.buttons, table.reveal.again],
    ],
    () => toolsFor(table, desk),
  );
}
