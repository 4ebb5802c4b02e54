// Lines across the table: a swap, a look, a clash between stories, a vote.

import { colored, svg } from "./dom.js";
import { CARD_SHAPE } from "./ring.js";

const between = (from, to, share) => ({ x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share });
const pair = ({ x, y }) => `${x.toFixed(1)} ${y.toFixed(1)}`;

// Where a line towards `aim` leaves a place, clear of its card and its name.
function edge(spot, aim) {
  const [x, y] = [Math.abs(aim.x - spot.x), Math.abs(aim.y - spot.y)];
  const share = Math.min((spot.card / 2 + 7) / x, (spot.height / 2 + 3) / y);
  return between(spot, aim, Math.min(share, 0.9));
}

// A line bends towards the middle of the table, but passes beside the center cards.
function bend(from, to, oval, lane) {
  const middle = between(from, to, 0.5);
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  const normal = { x: (from.y - to.y) / length, y: (to.x - from.x) / length };
  const inward = (oval.x - middle.x) * normal.x + (oval.y - middle.y) * normal.y;
  const clear = from.card * CARD_SHAPE;
  const way = inward < 0 ? -1 : 1;
  let bow = Math.min(Math.abs(inward) * 0.8, clear * 1.5);
  if (Math.abs(inward) < clear) bow = -Math.min(length * 0.5, (clear - Math.abs(inward)) * 2 + 12);
  if (length < clear * 1.6 && Math.abs(inward) < clear) bow = -clear * 1.6;
  return { x: middle.x + normal.x * way * (bow + lane), y: middle.y + normal.y * way * (bow + lane) };
}

function arrowhead(tip, from) {
  const degrees = (Math.atan2(tip.y - from.y, tip.x - from.x) * 180) / Math.PI;
  return svg("path", { class: "head", d: "M3 0l-11-6.5l2.5 6.5l-2.5 6.5z", transform: `translate(${pair(tip)}) rotate(${degrees})` });
}

function drawLine({ kind, emoji }, from, to, oval, lane) {
  const control = bend(from, to, oval, lane);
  const [start, end] = [edge(from, control), edge(to, control)];
  const d = `M${pair(start)}Q${pair(control)} ${pair(end)}`;
  const halfway = between(between(start, end, 0.5), control, 0.5);
  return svg(
    "g",
    { class: `line ${kind}` },
    svg("path", { class: "casing", d, pathLength: 1 }),
    svg("path", { class: "stroke", d, pathLength: ["clash", "look"].includes(kind) ? null : 1 }),
    kind !== "clash" && arrowhead(end, control),
    kind === "swap" && arrowhead(start, control),
    emoji && svg("g", { class: "tag", transform: `translate(${pair(halfway)})` }, svg("circle", { r: 10 }), svg("text", {}, colored(emoji))),
  );
}

// Lines that join the same two places take lanes side by side.
export function drawLines(lines, spots, oval) {
  const taken = new Map();
  return lines
    .filter(({ from, to }) => from !== to && spots.has(from) && spots.has(to))
    .map((line) => {
      const ends = [line.from, line.to].sort().join();
      const lane = taken.get(ends) ?? 0;
      taken.set(ends, lane + 34);
      return drawLine(line, spots.get(line.from), spots.get(line.to), oval, lane);
    });
}

// The cards of a ring each go to its next place.
export function ringLines(ring) {
  if (ring.length === 2) return [{ kind: "swap", from: ring[0], to: ring[1] }];
  return ring.map((from, index) => ({ kind: "move", from, to: ring[(index + 1) % ring.length] }));
}
