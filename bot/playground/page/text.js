// A message's text and entities, as nodes. Both Telegram and JavaScript count in UTF-16.
import { button, element } from "./dom.js";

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
      const { type, offset, length } = waiting.shift();
      nodes.push(...plain(text.slice(start, offset)));
      start = offset + length;
      nodes.push(wrapped(type, between(offset, start)));
      // A quote is a block, which ends its line by itself.
      if (type.endsWith("blockquote") && text[start] === "\n") start += 1;
    }
    return [...nodes, ...plain(text.slice(start, end))];
  }

  return between(0, text.length);
}

function wrapped(type, children) {
  if (type !== "expandable_blockquote") {
    return element(TAGS[type] ?? "span", { className: type }, ...children);
  }
  const toggle = button({ className: "fold", ariaLabel: "Whole quote", ariaExpanded: "false" });
  const quote = element("blockquote", { className: type }, element("div", {}, ...children), toggle);
  quote.onclick = () => {
    const selecting = !getSelection().isCollapsed && quote.contains(getSelection().anchorNode);
    if (!selecting) toggle.ariaExpanded = String(toggle.ariaExpanded === "false");
  };
  return quote;
}
