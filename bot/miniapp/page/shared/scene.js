// The scenery: a village in the hills, and the great stump in a clearing that is the table.

import { html, svg } from "./dom.js";
import { onOval } from "./ring.js";

const HALF_WIDTH = 1000;

// The same scatter at every visit, from 0 to 1.
const scatter = (number) => Math.abs(Math.sin(number * 12.9898) * 43758.5453) % 1;
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const shape = (name, d) => svg("path", { class: name, d });

const farHill = (x) => -46 - 17 * Math.sin(x / 71 + 2.6) - 8 * Math.sin(x / 29);
const nearHill = (x) => -12 - 13 * Math.cos(x / 88) - 3 * Math.sin(x / 37);
const meadow = (x) => 22 - 7 * Math.cos(x / 120 + 2);

function hill(name, heightAt) {
  const ridge = times(HALF_WIDTH / 4 + 1, (step) => step * 8 - HALF_WIDTH);
  const points = ridge.map((x) => `${x} ${heightAt(x).toFixed(1)}`);
  return shape(name, `M${points.join("L")}V2000H${-HALF_WIDTH}z`);
}

function pine(x, y, height) {
  const side = [
    [0.17, 0.34],
    [0.08, 0.33],
    [0.25, 0.64],
    [0.13, 0.62],
    [0.33, 0.93],
    [0.04, 0.9],
    [0.04, 1.1],
  ];
  const edge = (way) =>
    side.map(([out, down]) => `${x + way * out * height} ${y - height + down * height}`);
  return `M${x} ${y - height}L${[...edge(1), ...edge(-1).reverse()].join("L")}z`;
}

function woods(name, count, clearing, heightAt, tall) {
  const trees = times(count, (index) => {
    const way = index % 2 ? 1 : -1;
    const x =
      way * (clearing + ((index + scatter(index + tall)) * (HALF_WIDTH - clearing)) / count);
    return pine(x, heightAt(x) + 3, tall * (0.65 + 0.6 * scatter(index * 3 + tall)));
  });
  return shape(name, trees.join(""));
}

function house([x, width, height, roof]) {
  const top = nearHill(x) - height;
  return [
    shape("wall", `M${x - width / 2} ${top}h${width}v${height + 5}h${-width}z`),
    shape(
      "roof",
      `M${x - width / 2 - 3} ${top + 1}L${x} ${top - roof}L${x + width / 2 + 3} ${top + 1}z`,
    ),
    shape("window", `M${x - 2.2} ${top + 9}v-4a2.2 2.2 0 0 1 4.4 0v4z`),
  ];
}

const HOUSES = [
  [-84, 17, 11, 10],
  [-60, 21, 14, 13],
  [-34, 16, 11, 10],
  [22, 24, 13, 12],
  [2, 12, 28, 22],
  [52, 17, 12, 11],
  [78, 20, 12, 11],
];

function sky() {
  const star = (index) =>
    svg("circle", {
      cx: (scatter(index + 1) - 0.5) * 1400,
      cy: -60 - scatter(index + 0.5) * 260,
      r: 0.4 + scatter(index + 0.2),
    });
  const cloud = (x, y, size) =>
    svg("path", {
      class: "cloud",
      transform: `translate(${x} ${y}) scale(${size})`,
      d: "M-30 0a9 9 0 0 1 6-16a14 14 0 0 1 26-6a11 11 0 0 1 18 7a8 8 0 0 1 4 15z",
    });
  const craters = [
    [-8, -6, 5],
    [8, 7, 6.5],
    [7, -11, 2.6],
    [-9, 10, 2.6],
  ];
  return [
    svg("g", { class: "stars" }, times(190, star)),
    svg(
      "g",
      { class: "orb" },
      [58, 42, 31].map((r) => svg("circle", { class: "halo", r })),
      svg("circle", { class: "disc", r: 23 }),
      craters.map(([cx, cy, r]) => svg("circle", { class: "crater", cx, cy, r })),
    ),
    [cloud(-112, -92, 1), cloud(150, -70, 0.7), cloud(-330, -120, 1.2), cloud(380, -110, 1)],
  ];
}

function tuft(index) {
  const [x, y] = [(scatter(index + 7) - 0.5) * 900, 50 + scatter(index + 9.5) * 620];
  return `M${x} ${y}l-4-7l4.5 3.5l1.5-7l2 7l4.5-4l-3 7.5z`;
}

function firefly(index) {
  return svg("circle", {
    cx: (scatter(index + 31) - 0.5) * 760,
    cy: 20 + scatter(index + 0.3) * 560,
    r: 1.6,
  });
}

// Its origin is the middle of the horizon.
export function landscape() {
  return html(
    "div",
    { class: "landscape", "aria-hidden": true },
    html("div", { class: "glow" }),
    svg(
      "svg",
      {},
      sky(),
      hill("far", farHill),
      woods("far", 150, 20, farHill, 15),
      HOUSES.map(house),
      hill("near", nearHill),
      woods("near", 110, 104, nearHill, 36),
      hill("meadow", meadow),
      woods("pines", 44, 146, (x) => meadow(x) + 26, 92),
      shape("tufts", times(150, tuft).join("")),
      svg("g", { class: "fireflies" }, times(44, firefly)),
    ),
  );
}

// `size` is a share of the oval. A line wavers as wood does, and is rounder towards the heart.
function growthRing(oval, size, drop = 0) {
  const power = 2 + (oval.power - 2) * Math.min(size, 1) ** 2;
  const points = times(120, (step) => {
    const angle = (step / 60) * Math.PI;
    const waver =
      size * (1 + 0.009 * Math.sin(5 * angle + size * 4) + 0.006 * Math.sin(11 * angle + size * 7));
    const { x, y } = onOval(
      { ...oval, power, across: oval.across * waver, down: oval.down * waver },
      step / 120,
    );
    return `${x.toFixed(1)} ${(y + drop).toFixed(1)}`;
  });
  return `M${points.join("L")}z`;
}

export function stump({ oval, card }) {
  const rim = card * 0.36;
  const top = {
    ...oval,
    across: oval.across + rim,
    down: oval.down + rim,
    power: Math.min(oval.power, 4),
  };
  const furrow = (index) => {
    const { x, y } = onOval(top, (index + scatter(index)) / 110 - 0.22);
    return `M${x} ${y}v${12 + scatter(index + 2) * 13}`;
  };
  return [
    shape("shadow", growthRing(top, 1.04, 32)),
    [26, 13].map((drop) => shape("bark", growthRing(top, 1, drop))),
    shape("furrows", times(49, furrow).join("")),
    shape("rim", growthRing(top, 1)),
    shape("wood", growthRing(top, 0.965)),
    [0.8, 0.56, 0.3].map((size) => shape("heart", growthRing(top, size))),
    shape(
      "grain",
      [0.9, 0.8, 0.73, 0.63, 0.56, 0.46, 0.39, 0.3, 0.2, 0.11]
        .map((size) => growthRing(top, size))
        .join(""),
    ),
  ];
}
