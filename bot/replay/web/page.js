// The replay's own page. The table's modules come before this one, in the same script.

const SWIPE_PIXELS = 40;

function listenForKeys(playback, rightward) {
  document.addEventListener("keydown", (event) => {
    const action = {
      ArrowRight: () => playback.goTo(playback.current + rightward),
      ArrowLeft: () => playback.goTo(playback.current - rightward),
      Home: () => playback.goTo(0),
      End: () => playback.goTo(playback.last),
      " ": event.target instanceof HTMLButtonElement ? null : () => playback.togglePlay(),
    }[event.key];
    if (!action || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    action();
  });
}

function listenForSwipes(area, playback, rightward) {
  let touchedAt = null;
  area.addEventListener("pointerdown", (event) => {
    touchedAt = event.pointerType !== "mouse" && event.isPrimary ? event : null;
  });
  area.addEventListener("pointerup", (event) => {
    if (!touchedAt) return;
    const [x, y] = [event.clientX - touchedAt.clientX, event.clientY - touchedAt.clientY];
    if (Math.abs(x) > Math.max(SWIPE_PIXELS, Math.abs(y)))
      playback.goTo(playback.current - Math.sign(x) * rightward);
  });
}

function showReplay(main) {
  const replay = JSON.parse(main.dataset.replay);
  if (!replay.seats.length) return;
  document.querySelector("#story").hidden = true;
  main.hidden = false;
  const playback = new Playback(new Board(main.querySelector(".board")), replay);
  main.querySelector(".dock").append(playback.caption, playback.controls);
  playback.goTo(0);
  const rightward = document.dir === "rtl" ? -1 : 1;
  listenForKeys(playback, rightward);
  for (const area of [playback.board.root, playback.caption])
    listenForSwipes(area, playback, rightward);
}

showReplay(document.querySelector("main"));
