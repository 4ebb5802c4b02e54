// What is said appears at the speaker's seat, one line at a time.

import { setPixels } from "./shared/dom.js";

const SHOWN_MS = 1800;
const MS_PER_CHARACTER = 35;
const LONGEST_QUEUE = 4;
const MARGIN = 4;

export class Speech {
  #heard = null;
  #queue = [];
  #timer = null;

  constructor(bubble, board) {
    Object.assign(this, { bubble, board });
  }

  // What was said before the page opened is not said again.
  hear(table) {
    const fresh = table.talk.filter(
      ({ n, seat }) => this.#heard !== null && n > this.#heard && seat !== table.you,
    );
    this.#heard = table.talk.at(-1)?.n ?? -1;
    this.#queue = [...this.#queue, ...fresh].slice(-LONGEST_QUEUE);
    if (this.bubble.hidden) this.#next();
  }

  hush() {
    clearTimeout(this.#timer);
    this.#queue = [];
    this.bubble.hidden = true;
  }

  #next() {
    const said = this.#queue.shift();
    this.bubble.hidden = !said;
    if (!said) return;
    this.bubble.textContent = said.text;
    this.#pointAt(this.board.spots.get(said.seat));
    this.#timer = setTimeout(() => this.#next(), SHOWN_MS + said.text.length * MS_PER_CHARACTER);
  }

  // It opens towards the middle of the table, where there is room.
  #pointAt(spot) {
    const { clientWidth, clientHeight } = this.board.root;
    const { offsetWidth, offsetHeight } = this.bubble;
    const below = spot.y < clientHeight / 2;
    const left = Math.max(
      MARGIN,
      Math.min(spot.x - offsetWidth / 2, clientWidth - offsetWidth - MARGIN),
    );
    const top = below ? spot.y + spot.height / 2 + 8 : spot.y - spot.height / 2 - offsetHeight - 8;
    this.bubble.className = below ? "below" : "above";
    setPixels(this.bubble, { left, top, tail: spot.x - left });
  }
}
