// A `date_time` entity, in the reader's own language and zone. A relative one counts by itself.
import { element } from "./dom.js";

const UNITS = [["day", 86400], ["hour", 3600], ["minute", 60], ["second", 1]];
const PARTS = {
  w: { weekday: "long" },
  d: { day: "2-digit", month: "2-digit", year: "2-digit" },
  D: { day: "numeric", month: "long", year: "numeric" },
  t: { hour: "numeric", minute: "2-digit" },
  T: { hour: "numeric", minute: "2-digit", second: "2-digit" },
};
const TICK_MS = 250;
const relatively = new Intl.RelativeTimeFormat();

/** With no format, the bot's own words stay. */
export function timeOf({ unix_time: unix, date_time_format: format }, words) {
  const date = new Date(unix * 1000);
  const made = element("time", { dateTime: date.toISOString(), title: date.toLocaleString() });
  if (format === "r") {
    Object.assign(made, { className: "countdown", ariaLive: "off" }).append(fromNow(date));
  } else if (format) {
    made.append(date.toLocaleString([], Object.assign({}, ...[...format].map((c) => PARTS[c]))));
  } else {
    made.append(...words);
  }
  return made;
}

/** In one unit, rounded down. */
function fromNow(date) {
  const seconds = (date - Date.now()) / 1000;
  const [unit, size] = UNITS.find(([, size]) => Math.abs(seconds) >= size) ?? UNITS.at(-1);
  return relatively.format(Math.trunc(seconds / size), unit);
}

setInterval(() => {
  for (const { firstChild: shown, dateTime } of document.querySelectorAll(".countdown")) {
    const words = fromNow(new Date(dateTime));
    if (shown.data !== words) shown.data = words;
  }
}, TICK_MS);
