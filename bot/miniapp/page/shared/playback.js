// An ended game, played back on the board one frame at a time.

import { html, svg } from "./dom.js";
import { ringLines } from "./lines.js";
import { startingAt } from "./ring.js";

const PAUSE_MS = 1600;
const READING_MS_PER_CHARACTER = 30;
const SIGNS = {
  seen: ["sign", "👁"],
  touched: ["sign", "👋"],
  dead: ["fate", "💀"],
  won: ["claim", "🏆"],
};
const ICONS = {
  back: "M15 5l-7 7l7 7",
  next: "M9 5l7 7l-7 7",
  play: "M8 5v14l11-7z",
  pause: "M8 5v14M16 5v14",
};

// What the board shows for a frame. `isUp` says which places' cards have been turned.
export function pictureOf(replay, frame, bottom, isUp = () => true) {
  const { signs, cards, votes, tally } = frame;
  const dealt = new Map(
    [...replay.seats, ...replay.center].map((each) => [each.place, each.dealt]),
  );
  const dressed = ({ place, label }) => {
    const states = Object.keys(signs).filter((sign) => signs[sign].includes(place));
    const count = tally[place];
    const tokens = [
      ...(frame.tokens[place] ?? []).map((token) => ({ ...token, kind: "thing" })),
      ...states
        .filter((sign) => SIGNS[sign])
        .map((sign) => ({
          kind: `${SIGNS[sign][0]} ${sign}`,
          emoji: SIGNS[sign][1],
          name: replay.words[sign],
        })),
    ];
    const name = replay.words.votes + replay.words.colon + count;
    if (count) tokens.push({ kind: "count", emoji: `${count}`, name });
    return {
      place,
      label,
      states,
      tokens,
      card: cards[place],
      face: isUp(place) ? replay.roles[dealt.get(cards[place])] : null,
    };
  };
  const pointing = Object.entries(votes).map(([from, to]) => ({ kind: "vote", from, to }));
  return {
    seats: startingAt(replay.seats, ({ place }) => place === bottom).map(dressed),
    center: replay.center.map(dressed),
    lines: [...ringLines(signs.moved ?? []), ...pointing],
  };
}

export class Playback {
  #timer = null;
  current = 0;

  // `bottom` is the seat that is nearest to the viewer.
  constructor(board, replay, bottom = null) {
    Object.assign(this, { board, replay, bottom, last: replay.frames.length - 1 });
    const key = (id, click) =>
      html(
        "button",
        { id, class: "key", "aria-label": replay.words[id], click },
        svg("svg", { viewBox: "0 0 24 24" }, svg("path", { d: ICONS[id] })),
      );
    this.caption = html("section", { class: "words caption", "aria-live": "polite", tabindex: 0 });
    this.back = key("back", () => this.goTo(this.current - 1));
    this.next = key("next", () => this.goTo(this.current + 1));
    this.play = key("play", () => this.togglePlay());
    this.position = html("input", {
      id: "position",
      type: "range",
      max: this.last,
      "aria-label": replay.words.step_by_step,
      input: () => this.goTo(this.position.valueAsNumber),
    });
    this.controls = html(
      "nav",
      { class: "controls" },
      this.play,
      this.position,
      this.back,
      this.next,
    );
  }

  goTo(number) {
    this.pause();
    this.#show(number);
  }

  togglePlay() {
    if (this.#timer !== null) this.pause();
    else this.#playFrom(this.current === this.last ? 0 : this.current + 1);
  }

  // Shows the verdict for as long as it takes to read, and then plays from the deal.
  playAfterVerdict() {
    this.#show(this.last);
    this.#goOn(0, 3 * PAUSE_MS);
  }

  pause() {
    clearTimeout(this.#timer);
    this.#timer = null;
    this.#offer("play");
  }

  #offer(what) {
    this.play.setAttribute("aria-label", this.replay.words[what]);
    this.play.querySelector("path").setAttribute("d", ICONS[what]);
  }

  #playFrom(number) {
    this.#show(number);
    if (this.current === this.last) this.pause();
    else this.#goOn(this.current + 1, PAUSE_MS);
  }

  #goOn(number, wait) {
    this.#offer("pause");
    const reading = this.caption.textContent.length * READING_MS_PER_CHARACTER;
    this.#timer = setTimeout(() => this.#playFrom(number), wait + reading);
  }

  #show(number) {
    const frame = this.cue(number);
    this.board.draw(pictureOf(this.replay, frame, this.bottom));
    this.caption.replaceChildren(
      html("h2", {}, frame.title),
      ...frame.sentences.map((sentence) => html("p", {}, sentence)),
    );
    this.caption.scrollTop = 0;
  }

  // Sets the controls and the light for a frame, and leaves the board as it is.
  cue(number) {
    this.current = Math.max(0, Math.min(number, this.last));
    const frame = this.replay.frames[this.current];
    document.documentElement.dataset.light = frame.light;
    this.position.value = this.current;
    this.position.setAttribute("aria-valuetext", frame.title);
    this.back.setAttribute("aria-disabled", this.current === 0);
    this.next.setAttribute("aria-disabled", this.current === this.last);
    return frame;
  }
}
