// The line to type in, with the bot's command menu as hints.
import { byId, element } from "./dom.js";
import { excerpt } from "./text.js";

const input = byId("text");
const hints = byId("hints");
let chosen = -1;
let replied;

/** Makes what is typed next a reply to this message, or to none. */
export function replyTo(message) {
  replied = message;
  byId("replying").hidden = !message;
  if (!message) return;
  byId("replied").replaceChildren(...excerpt(message));
  input.focus();
}

/** As in Telegram, what was to reply to a deleted message goes as a plain one. */
export function forget(message) {
  if (replied?.serial === message.serial) replyTo(null);
}

export function suggest(command) {
  input.value = `${command} `;
  input.focus();
  showHints([]);
}

/** `send` tells whether the text was taken. `menu` gives each command's purpose. */
export function setUpComposer(send, menu) {
  async function offer() {
    const typed = input.value;
    const all = /^\/\w*$/.test(typed) ? Object.entries(await menu()) : [];
    if (typed !== input.value || document.activeElement !== input) return;
    showHints(all.filter(([name]) => `/${name}`.startsWith(typed.toLowerCase())));
  }

  input.oninput = offer;
  input.onblur = () => showHints([]);
  input.onkeydown = steer;
  byId("no-reply").onclick = () => {
    replyTo(null);
    input.focus();
  };
  hints.onmousedown = byId("menu").onmousedown = (event) => event.preventDefault();
  byId("menu").onclick = () => {
    if (!hints.hidden) return showHints([]);
    input.value = "/";
    input.focus();
    offer();
  };
  byId("composer").onsubmit = async (event) => {
    event.preventDefault();
    const text = input.value;
    if (!text.trim()) return;
    input.value = "";
    showHints([]);
    if (await send(text, replied)) replyTo(null);
    else input.value ||= text;
  };
}

function showHints(commands) {
  const hint = ([name, purpose]) =>
    element(
      "li",
      { id: `hint-${name}`, role: "option", onclick: () => suggest(`/${name}`) },
      element("strong", {}, `/${name}`),
      element("bdi", {}, purpose),
    );
  hints.replaceChildren(...commands.map(hint));
  hints.hidden = !commands.length;
  input.ariaExpanded = String(!hints.hidden);
  input.removeAttribute("aria-activedescendant");
  chosen = -1;
}

function steer(event) {
  const options = [...hints.children];
  if (!options.length && event.key === "Escape") replyTo(null);
  if (!options.length) return;
  if (event.key === "Escape") showHints([]);
  else if (event.key === "Enter" && chosen >= 0) options[chosen].click();
  else if (event.key === "ArrowDown") choose(options, (chosen + 1) % options.length);
  else if (event.key === "ArrowUp") choose(options, (chosen > 0 ? chosen : options.length) - 1);
  else return;
  event.preventDefault();
}

function choose(options, index) {
  chosen = index;
  options.forEach((option, at) => (option.ariaSelected = String(at === index)));
  input.setAttribute("aria-activedescendant", options[index].id);
  options[index].scrollIntoView({ block: "nearest" });
}
