// Lines across the table: a swap, a look, a clash between stories, a vote.

import { colored, svg } from "./dom.js";

const BOWS = Array.from({ length: 31 }, (_, index) => (index - 15) * 14);
const SAMPLES = Array.from({ length: 11 }, (_, index) => (index + 1) / 12);
const SHORTEST = 54;
const TAG_RADIUS = 10;

const between = (from, to, share) => ({
  x: from.x + (to.x - from.x) * share,
  y: from.y + (to.y - from.y) * share,
});
const pair = ({ x, y }) => `${x.toFixed(1)} ${y.toFixed(1)}`;

// Where a line towards `aim` leaves a place, clear of its card and its name.
function edge(spot, aim) {
  const [x, y] = [Math.abs(aim.x - spot.x), Math.abs(aim.y - spot.y)];
  const share = Math.min((spot.card / 2 + 7) / x, (spot.height / 2 + 3) / y);
  return between(spot, aim, Math.min(share, 0.9));
}

const along = ({ start, control, end }, share) =>
  between(between(start, control, share), between(control, end, share), share);
const covers = (spot, { x, y }, margin) =>
  Math.abs(x - spot.x) < spot.width / 2 + margin && Math.abs(y - spot.y) < spot.height / 2 + margin;

function curve(from, to, bow) {
  const middle = between(from, to, 0.5);
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  const control = {
    x: middle.x + ((from.y - to.y) / length) * bow,
    y: middle.y + ((to.x - from.x) / length) * bow,
  };
  return { start: edge(from, control), control, end: edge(to, control), bow };
}

// The gentlest curve that stays on the table, is long enough to see, and crosses the fewest cards.
// `middles` are those of the lines that have been drawn, where their tags are.
function bestCurve(from, to, spots, oval, middles) {
  const offTheTable = ({ x, y }) =>
    Math.abs(x - oval.x) > oval.across || Math.abs(y - oval.y) > oval.down;
  const blocked = (point, margin = 0) =>
    offTheTable(point) || spots.some((spot) => covers(spot, point, margin));
  const distance = (one, other) => Math.hypot(one.x - other.x, one.y - other.y);
  const cost = (line) => {
    const middle = along(line, 0.5);
    let total = Math.abs(Math.abs(line.bow) - 20) + distance(middle, oval) / 10;
    total += 70 * SAMPLES.filter((share) => blocked(along(line, share))).length;
    total += 8 * Math.max(0, SHORTEST - distance(line.start, middle) - distance(middle, line.end));
    if (blocked(middle, TAG_RADIUS)) total += 200;
    if (middles.some((other) => distance(other, middle) < 2 * TAG_RADIUS + 2)) total += 160;
    return total;
  };
  return BOWS.map((bow) => curve(from, to, bow))
    .map((line) => ({ ...line, cost: cost(line) }))
    .sort((one, other) => one.cost - other.cost)[0];
}

function arrowhead(tip, from) {
  const degrees = (Math.atan2(tip.y - from.y, tip.x - from.x) * 180) / Math.PI;
  return svg("path", {
    class: "head",
    d: "M3 0l-11-6.5l2.5 6.5l-2.5 6.5z",
    transform: `translate(${pair(tip)}) rotate(${degrees})`,
  });
}

function drawLine({ kind, emoji }, line) {
  const { start, control, end } = line;
  const d = `M${pair(start)}Q${pair(control)} ${pair(end)}`;
  return svg(
    "g",
    { class: `line ${kind}` },
    svg("path", { class: "casing", d, pathLength: 1 }),
    svg("path", { class: "stroke", d, pathLength: ["clash", "look"].includes(kind) ? null : 1 }),
    kind !== "clash" && arrowhead(end, control),
    kind === "swap" && arrowhead(start, control),
    emoji &&
      svg(
        "g",
        { class: "tag", transform: `translate(${pair(along(line, 0.5))})` },
        svg("circle", { r: TAG_RADIUS }),
        svg("text", {}, colored(emoji)),
      ),
  );
}

export function drawLines(lines, spots, oval) {
  const middles = [];
  return lines
    .filter(({ from, to }) => from !== to && spots.has(from) && spots.has(to))
    .map((line) => {
      const path = bestCurve(
        spots.get(line.from),
        spots.get(line.to),
        [...spots.values()],
        oval,
        middles,
      );
      middles.push(along(path, 0.5));
      return drawLine(line, path);
    });
}

// The cards of a ring each go to its next place.
export function ringLines(ring) {
  if (ring.length === 2) return [{ kind: "swap", from: ring[0], to: ring[1] }];
  return ring.map((from, index) => ({ kind: "move", from, to: ring[(index + 1) % ring.length] }));
}
