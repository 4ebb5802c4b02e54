// The second half of a double tap does nothing. It would undo the first, or land on whichever
// button the first has put under the finger.

const WITHIN_MS = 350;
const WITHIN_PIXELS = 24;
// These stay where they are, and are meant to be tapped again and again.
const REPEATABLE = "#back, #next, #position";

export function ignoreDoubleTaps() {
  let [earlier, latest] = [null, null];
  // The system counts a mouse's clicks, but not every phone counts a finger's.
  const isSecond = (click) =>
    click.detail > 1 ||
    (click.detail === 1 &&
      latest?.pointerType === "touch" &&
      earlier &&
      latest.timeStamp - earlier.timeStamp < WITHIN_MS &&
      Math.hypot(latest.x - earlier.x, latest.y - earlier.y) < WITHIN_PIXELS);
  addEventListener("pointerdown", (press) => ([earlier, latest] = [latest, press]));
  addEventListener(
    "click",
    (click) => {
      if (isSecond(click) && !click.target.closest(REPEATABLE)) click.stopImmediatePropagation();
    },
    { capture: true },
  );
}
