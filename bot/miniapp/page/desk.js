// What the viewer is in the middle of, which the bot never hears of, and what their taps mean.

import { Secrets } from "./secrets.js";
import { buzz } from "./telegram.js";

export class Desk {
  // What the dock is given to: "story", "whatIf", "seat" or nothing.
  mode = null;
  selected = null;
  believed = new Set();
  // The token in hand, and those that have been put on places.
  token = null;
  ownTokens = new Map();
  // The role that the deck editor explains.
  described = null;
  // A long answer, such as the coach's.
  reading = null;

  constructor({ act, open, redraw }) {
    Object.assign(this, { act, open, redraw, secrets: new Secrets(redraw) });
  }

  enter(mode, selected = null) {
    Object.assign(this, { mode, selected, token: null });
    this.redraw();
  }

  takeToken(token) {
    this.token = token.name === this.token?.name ? null : token;
    this.redraw();
  }

  // Leaves a mode that the new table has no more use for.
  follow(table, before) {
    const story = table.me?.story;
    if (table.period !== before?.period) {
      Object.assign(this, { mode: null, selected: null, token: null });
      this.secrets.conceal();
    }
    if (this.selected && !table.seats.some(({ id }) => id === this.selected))
      this.mode = this.selected = null;
    if (this.mode === "story" && !story) this.mode = null;
    if (story?.started && !before?.me?.story?.started)
      Object.assign(this, { mode: "story", selected: null });
  }

  // A story is whole when a step that was not a step back leads to the start again.
  told(table, step) {
    const wentBack = !step.args.join("");
    if (this.mode === "story" && !table.me.story.started && !wentBack) this.enter(null);
  }

  // Says whether the tap did anything.
  tap(table, place) {
    const spot = [...table.seats, ...table.center].find(({ id }) => id === place);
    if (!spot) return this.#fillSeat(table);
    if (this.mode === "whatIf") return this.#suppose(spot);
    // A choice at night may be final, so none is made by one who has not seen their card.
    const unseen = table.phase === "night" && !this.secrets.seen;
    const puttingDown = place === table.you && this.secrets.held;
    const setAside = table.phase === "day" && this.mode !== "story";
    if (spot.tap && !unseen && !puttingDown && !setAside) this.act(spot.tap);
    else if (place === this.selected) this.enter(null);
    else if (place !== table.you && (spot.claim || spot.menu?.length)) this.enter("seat", place);
    else return false;
    return true;
  }

  #fillSeat(table) {
    const offer = [...table.buttons, ...table.more].find(
      ({ verb }) => verb === (table.you ? "computer" : "join"),
    );
    if (offer) this.act(offer);
    return Boolean(offer);
  }

  #suppose({ id, claim }) {
    if (this.token) {
      if (this.ownTokens.get(id)?.name === this.token.name) this.ownTokens.delete(id);
      else this.ownTokens.set(id, this.token);
      this.token = null;
    } else if (this.believed.has(id)) this.believed.delete(id);
    else if (claim) this.believed.add(id);
    else return false;
    buzz("light");
    this.redraw();
    return true;
  }
}
