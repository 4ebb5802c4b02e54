// When a player's secrets are in view: while they hold their card, and just after their own tap.

import { cardOf } from "./shared/cards.js";
import { html, refill } from "./shared/dom.js";
import { Following } from "./following.js";
import { buzz } from "./telegram.js";

const GLIMPSE_MS = 3200;
const NOTE_MS = 800;

export class Secrets {
  held = false;
  holds = 0;
  glimpsing = false;
  // How many notes the cards have acted out, and how many of those came before this glimpse.
  #played = 0;
  #old = 0;
  #timer = null;

  constructor(redraw) {
    this.redraw = redraw;
  }

  hold(held) {
    if (held === this.held) return;
    this.conceal();
    this.held = held;
    if (held) this.holds += 1;
    if (held) buzz("light");
    this.redraw();
  }

  conceal() {
    clearTimeout(this.#timer);
    this.glimpsing = false;
  }

  // Acts out what is new, one note at a time. `me` gives the player's secrets as they are by then.
  glimpse(me) {
    if (!this.glimpsing) this.#old = this.#played;
    clearTimeout(this.#timer);
    this.glimpsing = true;
    if (this.#played < me().notes.length) this.#played += 1;
    const next = () => {
      if (me() && this.#played < me().notes.length) return this.glimpse(me);
      this.#timer = setTimeout(() => {
        this.conceal();
        this.redraw();
      }, GLIMPSE_MS);
    };
    this.#timer = setTimeout(next, NOTE_MS);
    this.redraw();
  }

  get everHeld() {
    return this.holds > 0;
  }

  get inView() {
    return this.held || this.glimpsing;
  }

  // Where the cards lie as far as the player knows, with only what is in view now.
  known(me, places) {
    if (this.held) this.#played = me.notes.length;
    const known = { cards: new Following(places), tokens: [], rings: [] };
    if (this.held) known.cards.see(me.seat, me.card);
    const coming = this.#played === me.notes.length && me.moving?.length ? [{ kind: "move", places: me.moving }] : [];
    [...me.notes.slice(0, this.#played), ...coming].forEach((note, index) => {
      if (note.kind === "move") known.cards.move(note.places);
      if (!this.held && !(this.glimpsing && index >= this.#old)) return;
      if (note.kind === "move") known.rings.push(note.places);
      else if (note.kind === "look") known.cards.see(note.place, note.card);
      else if (note.token) (note.places ?? [note.place]).forEach((place) => known.tokens.push({ place, ...note.token }));
    });
    return known;
  }
}

// What the player knows is at the top, since the hand that holds the card covers the bottom.
export function drawSecret(node, table, held) {
  const me = held && table.me;
  refill(node, me, () => {
    if (!me) return [];
    const [known, ...rest] = me.text.split("\n");
    const advice = rest.filter((line) => !me.prompt.includes(line)).map((line) => html("p", {}, line));
    const prompt = me.prompt && html("p", { class: "prompt" }, me.prompt);
    return [
      html("div", { class: "known" }, cardOf(table.roles[me.card]), html("div", {}, html("p", {}, known), prompt)),
      html("div", { class: "advice" }, advice),
    ];
  });
}
