// The end of a game: all point at once, the dead turn their cards, and the night plays back.

import { html, wantsStillness } from "./shared/dom.js";
import { Playback, pictureOf } from "./shared/playback.js";
import { buzz } from "./telegram.js";

const BEAT_MS = 1900;

export class Reveal {
  #timer = null;

  // Whoever opens the table after the end sees the verdict at once.
  constructor(table, board, dock, witnessed) {
    const { replay } = table.reveal;
    this.playback = new Playback(board, replay, table.you);
    const { caption, controls, last } = this.playback;
    dock.replaceChildren(caption, controls);
    for (const touch of ["click", "input"])
      controls.addEventListener(touch, () => this.#stopPointing());
    const pointing = replay.frames.find(({ votes }) => Object.keys(votes).length);
    if (!witnessed || !pointing || wantsStillness()) {
      this.playback.goTo(last);
      return;
    }
    const { dead, won } = replay.frames[last].signs;
    this.playback.cue(replay.frames.indexOf(pointing));
    const beats = [
      () => {
        document.body.classList.add("pointing");
        caption.replaceChildren(html("h2", {}, pointing.title));
        board.draw({ ...pictureOf(replay, pointing, table.you, () => false), still: true });
        buzz("light");
      },
      () => {
        board.draw(
          pictureOf(replay, { ...pointing, signs: { dead } }, table.you, (place) =>
            dead.includes(place),
          ),
        );
        buzz("heavy");
      },
      () => {
        this.#stopPointing();
        this.playback.playAfterVerdict();
        if (table.you) buzz(won.includes(table.you) ? "success" : "error");
      },
    ];
    this.#beat(beats);
  }

  #beat([now, ...later]) {
    now();
    if (later.length) this.#timer = setTimeout(() => this.#beat(later), BEAT_MS);
  }

  // The heading names the winners, so it is hidden until then.
  #stopPointing() {
    clearTimeout(this.#timer);
    document.body.classList.remove("pointing");
  }

  end() {
    this.#stopPointing();
    this.playback.pause();
  }
}
