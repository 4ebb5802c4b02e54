import { byId } from "./dom.js";
import { align } from "./text.js";

const TOAST_MS = 2500;
const MS_PER_LETTER = 40;
let fading;

export function toast(text) {
  byId("toast").textContent = text;
  clearTimeout(fading);
  fading = setTimeout(() => byId("toast").replaceChildren(), TOAST_MS + MS_PER_LETTER * text.length);
}

export function showAnswer({ text, alert }, reader) {
  if (!alert || !text) return toast(text);
  toast("");
  byId("popup-reader").textContent = reader.name;
  byId("popup-text").textContent = text;
  align(byId("popup-text"), text);
  if (!byId("popup").open) byId("popup").showModal();
}
