// A message's text and entities, as nodes. Both Telegram and JavaScript count in UTF-16.
import { button, element } from "./dom.js";
import { timeOf } from "./time.js";

const TAGS = {
  bold: "strong",
  italic: "em",
  underline: "u",
  strikethrough: "s",
  code: "code",
  pre: "code",
  blockquote: "blockquote",
};
const COMMAND = /(?<![\p{L}\p{N}_/<>])(\/[a-z]\w{0,31}(?:@\w+)?)(?![\p{L}\p{N}_/<>])/u;
const ISOLATED = /\u2068[^\u2069]*\u2069/gu;
const STARTS_RIGHT_TO_LEFT = /^\P{L}*[\p{Script=Arabic}\p{Script=Hebrew}]/u;

export const textOf = (message) => message.text ?? message.caption ?? "";
export const entitiesOf = (message) => message.entities ?? message.caption_entities ?? [];

/** Who wrote a message and how it starts, to show what is replied to. */
export function excerpt(message) {
  let text = textOf(message) || (message.photo ? "Photo" : "File");
  for (const { type, offset, length } of entitiesOf(message)) {
    if (type !== "spoiler") continue;
    text = text.slice(0, offset) + "░".repeat(length) + text.slice(offset + length);
  }
  return [
    element("strong", { dir: "auto" }, message.from.first_name),
    element("span", { dir: "auto" }, text),
  ];
}

/** For the whole text, since a line that starts with a Latin name would stray to the left. */
export function align(node, text) {
  node.classList.toggle("right-to-left", STARTS_RIGHT_TO_LEFT.test(text.replace(ISOLATED, "")));
}

/** `onCommand` hears of a click on a command. Without it, commands are plain text. */
export function styled(text, entities, onCommand) {
  const waiting = [...entities].sort((a, b) => a.offset - b.offset || b.length - a.length);

  function plain(words) {
    if (!onCommand) return [words];
    return words.split(COMMAND).map((part, index) => {
      if (index % 2 === 0) return part;
      return button({ className: "command", dir: "ltr", onclick: () => onCommand(part) }, part);
    });
  }

  function between(start, end) {
    const nodes = [];
    while (waiting.length && waiting[0].offset < end) {
      const entity = waiting.shift();
      const { type, offset, length } = entity;
      nodes.push(...plain(text.slice(start, offset)));
      start = offset + length;
      nodes.push(wrapped(entity, between(offset, start)));
      // A quote is a block, which ends its line by itself.
      if (type.endsWith("blockquote") && text[start] === "\n") start += 1;
    }
    return [...nodes, ...plain(text.slice(start, end))];
  }

  return between(0, text.length);
}

function wrapped(entity, children) {
  const { type } = entity;
  if (type === "date_time") return timeOf(entity, children);
  if (type === "spoiler") return spoiler(children);
  if (type === "expandable_blockquote") return folded(children);
  return element(TAGS[type] ?? "span", { className: type }, ...children);
}

function spoiler(children) {
  const words = element("span", {}, ...children);
  const cover = element("span", { className: "spoiler", role: "button", tabIndex: 0 }, words);
  cover.ariaLabel = "Show the spoiler";
  cover.onclick = (event) => {
    event.stopPropagation();
    cover.replaceWith(words);
  };
  cover.onkeydown = ({ key }) => key === "Enter" && cover.click();
  return cover;
}

function folded(children) {
  const toggle = button({ className: "fold", ariaLabel: "Whole quote", ariaExpanded: "false" });
  const words = element("div", {}, ...children);
  const quote = element("blockquote", { className: "expandable_blockquote" }, words, toggle);
  quote.onclick = () => {
    const selecting = !getSelection().isCollapsed && quote.contains(getSelection().anchorNode);
    if (!selecting) toggle.ariaExpanded = String(toggle.ariaExpanded === "false");
  };
  return quote;
}
