"use strict";
const SIGNS = ["awake", "seen", "touched", "moved", "left", "right", "given", "dead", "won"];
const MOVE_MS = 700;
const PAUSE_MS = 1600;
const READING_MS_PER_CHARACTER = 30;
const SWIPE_PIXELS = 40;

const all = (selector) => [...document.querySelectorAll(selector)];
const [story, position, back, play, next] = all("#story, #position, #back, #play, #next");
const frames = all("#story section");
const places = all(".place");
const cards = new Map(all(".card").map((card) => [card.dataset.card, card]));
const last = frames.length - 1;
const rightward = document.dir === "rtl" ? -1 : 1;
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
let current = 0;
let timer = null;

// `way` is -1 if the frame says that the cards go left, 1 if right, and otherwise 0.
function slide(card, from, way) {
  const to = card.getBoundingClientRect();
  const [x, y] = [from.left - to.left, from.top - to.top];
  const timing = { duration: MOVE_MS, easing: "ease-in-out" };
  if (way && (Math.abs(y) > 1 || x * way > 0)) {
    // At the end of a row, a card leaves by one side and comes in from the other.
    const beyond = way * to.width;
    card.animate(
      [
        { transform: `translate(${x}px, ${y}px)` },
        { transform: `translate(${x + beyond}px, ${y}px)`, opacity: 0, offset: 0.5 },
        { transform: `translate(${-beyond}px, 0)`, opacity: 0, offset: 0.5 },
        { transform: "none" },
      ],
      timing,
    );
    return;
  }
  // Each card bows to its own side, so that two that swap do not hide each other.
  const bow = 24 / (Math.hypot(x, y) || 1);
  card.animate(
    [
      { transform: `translate(${x}px, ${y}px)`, zIndex: 2 },
      { transform: `translate(${x / 2 - y * bow}px, ${y / 2 + x * bow}px) scale(1.1)` },
      { transform: "none", zIndex: 2 },
    ],
    timing,
  );
}

function tokenElement([, emoji, name]) {
  const token = document.createElement("span");
  token.setAttribute("role", "img");
  token.setAttribute("aria-label", name);
  return Object.assign(token, { textContent: `${emoji}\ufe0f`, title: name });
}

function show(number) {
  const onward = number === current + 1;
  current = Math.max(0, Math.min(number, last));
  const frame = frames[current].dataset;
  const [lying, tokens, signs] = [frame.cards, frame.tokens, frame.signs].map((json) => JSON.parse(json));
  const moves = places
    .map((place) => ({ card: cards.get(lying[place.dataset.place]), slot: place.querySelector(".slot") }))
    .filter(({ card, slot }) => card.parentNode !== slot)
    .map((move) => ({ ...move, from: move.card.getBoundingClientRect() }));
  for (const { card, slot } of moves) {
    card.getAnimations().forEach((animation) => animation.cancel());
    slot.append(card);
  }
  const way = onward ? (signs.right ? 1 : 0) - (signs.left ? 1 : 0) : 0;
  if (!reducedMotion.matches) moves.forEach(({ card, from }) => slide(card, from, way));
  for (const place of places) {
    const held = Object.values(tokens).map((seats) => seats[place.dataset.place]).filter(Boolean);
    place.querySelector(".tokens").replaceChildren(...held.map(tokenElement));
  }
  for (const sign of SIGNS) {
    const signed = signs[sign] || [];
    places.forEach((place) => place.classList.toggle(sign, signed.includes(place.dataset.place)));
  }
  frames.forEach((section, index) => (section.hidden = index !== current));
  story.scrollTop = 0;
  position.value = current;
  position.setAttribute("aria-valuetext", frames[current].querySelector("h2").textContent);
  back.setAttribute("aria-disabled", current === 0);
  next.setAttribute("aria-disabled", current === last);
}

// A label is made smaller until its longest word fits. A very long name is still cut short.
function fitLabels() {
  const labels = all(".role, .name");
  labels.forEach((label) => label.style.removeProperty("--fit"));
  const shares = labels.map((label) => label.clientWidth / label.scrollWidth);
  labels.forEach((label, index) => {
    if (shares[index] < 1) label.style.setProperty("--fit", shares[index] * 0.96);
  });
}

function pause() {
  clearTimeout(timer);
  timer = null;
  play.textContent = play.dataset.play;
}

function playFrom(number) {
  show(number);
  if (current === last) return pause();
  play.textContent = play.dataset.pause;
  const reading = frames[current].innerText.length * READING_MS_PER_CHARACTER;
  timer = setTimeout(() => playFrom(current + 1), PAUSE_MS + reading);
}

function togglePlay() {
  if (timer !== null) pause();
  else playFrom(current === last ? 0 : current + 1);
}

function goTo(number) {
  pause();
  show(number);
}

back.addEventListener("click", () => goTo(current - 1));
next.addEventListener("click", () => goTo(current + 1));
play.addEventListener("click", togglePlay);
position.addEventListener("input", () => goTo(position.valueAsNumber));

document.addEventListener("keydown", (event) => {
  const action = {
    ArrowRight: () => goTo(current + rightward),
    ArrowLeft: () => goTo(current - rightward),
    Home: () => goTo(0),
    End: () => goTo(last),
    " ": event.target instanceof HTMLButtonElement ? null : togglePlay,
  }[event.key];
  if (!action || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  action();
});

const main = document.querySelector("main");
let touchedAt = null;
main.addEventListener("pointerdown", (event) => {
  touchedAt = event.pointerType !== "mouse" && event.isPrimary ? event : null;
});
main.addEventListener("pointerup", (event) => {
  if (!touchedAt) return;
  const [x, y] = [event.clientX - touchedAt.clientX, event.clientY - touchedAt.clientY];
  if (Math.abs(x) > Math.max(SWIPE_PIXELS, Math.abs(y))) goTo(current - Math.sign(x) * rightward);
});

if (last > 0) {
  position.max = last;
  document.body.classList.add("stepping");
  all("#table, nav").forEach((part) => (part.hidden = false));
  show(0);
  fitLabels();
  addEventListener("resize", fitLabels);
}
