// The table with its ring of seats. It draws what it is given, for a live game or a replay.

import { newCard, slideCard, turnCard } from "./cards.js";
import { colored, html, refill, setPixels, svg } from "./dom.js";
import { drawLines } from "./lines.js";
import { ring } from "./ring.js";
import { landscape, stump } from "./scene.js";

// Any higher, and the village would stand behind the page's heading.
const HIGHEST_HORIZON = 52;

function drawToken({ kind, emoji, name }) {
  return html(
    "span",
    { class: `token ${kind}`, title: name },
    kind === "count" ? emoji : colored(emoji),
  );
}

export class Board {
  #places = new Map();
  #cards = new Map();
  #stump = svg("svg", { class: "stump", "aria-hidden": true });
  #lines = svg("svg", { class: "lines", "aria-hidden": true });
  #ring = html("div", { class: "ring" });
  #picture = null;
  #layout = null;
  spots = new Map();

  // `tag` is "button" if the places can be tapped.
  constructor(root, tag = "div") {
    Object.assign(this, { root, tag });
    root.append(landscape(), this.#stump, this.#lines, this.#ring);
    new ResizeObserver(() => this.#picture && this.#arrange()).observe(root);
  }

  // `seats` go clockwise from the bottom. Each of them and of `center` has a `place` and a `label`,
  // and may have: `card`, which names its card wherever that goes; `face`, a role; `states`, which
  // the style sheet knows; `tokens`; and `spoken`, a fuller label for a screen reader.
  // With `still`, cards go to their places unseen.
  draw({ seats, center, lines = [], still = false }) {
    const all = [...seats, ...center];
    const names = all.map(({ place }) => place).join();
    const reseated = names !== [...this.#places.keys()].join();
    this.#picture = { seats, center, lines };
    if (reseated) this.#seat(all);
    this.#moveCards(all, still);
    all.forEach((each) => this.#dress(each, center.indexOf(each)));
    if (reseated) this.#arrange();
    else this.#drawLines();
  }

  #seat(all) {
    const newPlace = (place) =>
      html(
        this.tag,
        { "data-place": place, role: this.tag === "div" ? "img" : null },
        html("span", { class: "slot" }),
        html("span", { class: "tokens" }),
        html("span", { class: "name", dir: "auto" }),
      );
    this.#places = new Map(
      all.map(({ place }) => [place, this.#places.get(place) ?? newPlace(place)]),
    );
    this.#ring.replaceChildren(...this.#places.values());
  }

  #moveCards(all, still) {
    const moves = all
      .map(({ place, card = place }) => {
        if (!this.#cards.has(card)) this.#cards.set(card, newCard(card));
        return { card: this.#cards.get(card), slot: this.#places.get(place).firstChild };
      })
      .filter(({ card, slot }) => card.parentNode !== slot)
      .map((move) => ({
        ...move,
        from: move.card.isConnected && move.card.getBoundingClientRect(),
      }));
    moves.forEach(({ card, slot }) => slot.replaceChildren(card));
    moves.forEach(({ card }) => card.getAnimations().forEach((slide) => slide.cancel()));
    if (!still) moves.forEach(({ card, from }) => from && slideCard(card, from));
  }

  #dress({ place, label, face, states = [], tokens = [], spoken = label }, centerIndex) {
    const node = this.#places.get(place);
    const [slot, holder, name] = node.children;
    const inCenter = centerIndex >= 0;
    node.className = ["place", inCenter ? "center" : "seat", ...states].join(" ");
    name.textContent = inCenter ? centerIndex + 1 : label;
    name.classList.toggle("long", name.textContent.length > 7);
    turnCard(slot.firstChild, face);
    refill(holder, tokens, () => tokens.map(drawToken));
    const told = [face?.name, ...tokens.map((token) => token.name)].filter(Boolean);
    node.setAttribute("aria-label", [spoken, ...told].join("\n"));
    if (this.tag === "button") node.setAttribute("aria-pressed", states.includes("chosen"));
  }

  #arrange() {
    const { seats, center } = this.#picture;
    const layout = ring(this.root.clientWidth, this.root.clientHeight, seats.length, center.length);
    const middle = document.dir === "rtl" ? [...layout.center].reverse() : layout.center;
    const spots = [...layout.seats, ...middle];
    this.spots = new Map([...this.#places.keys()].map((place, index) => [place, spots[index]]));
    this.spots.forEach((spot, place) => setPixels(this.#places.get(place), spot));
    this.#layout = layout;
    setPixels(this.root, {
      horizon: Math.max(HIGHEST_HORIZON, layout.oval.y - layout.oval.down - layout.card * 0.5),
    });
    refill(this.#stump, layout.oval, () => stump(layout));
    this.#drawLines();
  }

  #drawLines() {
    const [{ lines }, { oval }] = [this.#picture, this.#layout];
    refill(this.#lines, [lines, oval], () => drawLines(lines, this.spots, oval));
  }
}
