// When a player's secrets are in view: while they hold their card, and just after their own tap.

import { Following } from "./following.js";
import { buzz } from "./telegram.js";

const GLIMPSE_MS = 4000;
// A card that is let go any sooner has hardly turned.
const SEEN_MS = 350;

export class Secrets {
  held = false;
  seen = false;
  // During a glimpse, how many notes the player had before the tap that led to it. Otherwise null.
  #oldNotes = null;
  #timer = null;
  #seeing = null;

  constructor(redraw) {
    this.redraw = redraw;
  }

  get inView() {
    return this.held || this.#oldNotes !== null;
  }

  hold(held) {
    if (held === this.held) return;
    this.conceal();
    this.held = held;
    clearTimeout(this.#seeing);
    if (held) {
      this.#seeing = setTimeout(() => {
        this.seen = true;
        this.redraw();
      }, SEEN_MS);
      buzz("light");
    }
    this.redraw();
  }

  // Shows for a moment what a tap has led to, and nothing that was known before it.
  glimpse(oldNotes) {
    this.conceal();
    this.#oldNotes = oldNotes;
    this.#timer = setTimeout(() => {
      this.conceal();
      this.redraw();
    }, GLIMPSE_MS);
    this.redraw();
  }

  conceal() {
    clearTimeout(this.#timer);
    this.#oldNotes = null;
  }

  // Where the cards lie as far as the player knows, with only what is in view now.
  known(me, places) {
    const known = { cards: new Following(places), tokens: [], rings: [] };
    if (this.held) known.cards.see(me.seat, me.card);
    const firstInView = this.held ? 0 : (this.#oldNotes ?? Infinity);
    const coming = me.moving.length ? [{ kind: "move", places: me.moving }] : [];
    [...me.notes, ...coming].forEach((note, index) => {
      if (note.kind === "move") known.cards.move(note.places);
      if (index < firstInView) return;
      if (note.kind === "move") known.rings.push(note.places);
      else if (note.kind === "look") known.cards.see(note.place, note.card);
      else
        for (const place of note.places ?? [note.place])
          known.tokens.push({ place, ...note.token });
    });
    return known;
  }
}
