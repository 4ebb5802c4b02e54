// Holding one's card with a finger, a mouse or a key.

const TAP_MS = 300;

// `hold` hears whether the card is held. `tap` gets a place, and says whether the tap did anything.
export function listenForTouches({ hold, isHeld, tap }) {
  const holdable = (event) => event.target.closest?.(".place.me, [data-hold]");
  let pressedAt = 0;
  let pressing = false;
  addEventListener("pointerdown", (event) => {
    pressedAt = event.timeStamp;
    pressing = true;
    if (holdable(event)) hold(true);
  });
  for (const end of ["pointerup", "pointercancel", "blur"]) {
    addEventListener(end, () => {
      pressing = false;
      hold(false);
    });
  }
  addEventListener("contextmenu", (event) => holdable(event) && event.preventDefault());
  addEventListener("focusout", () => pressing || hold(false));
  addEventListener("click", (event) => {
    const place = event.target.closest(".place")?.dataset.place;
    // A keyboard or a screen reader cannot hold, so its press turns the card up, and the next down.
    const byKey = event.detail === 0;
    const wasHeld = holdable(event) && !byKey && event.timeStamp - pressedAt > TAP_MS;
    const used = place && !wasHeld && tap(place);
    if (byKey && !used && holdable(event)) hold(!isHeld());
  });
}
