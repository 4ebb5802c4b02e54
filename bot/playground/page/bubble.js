// One message on the screen. An edit redraws only the part that changed.
import { avatar, button, element, tintOf } from "./dom.js";
import { tableAddress } from "./table.js";
import { align, entitiesOf, excerpt, styled, textOf } from "./text.js";

const BYTES_PER_KB = 1024;

export class Bubble {
  #actions;
  #message;
  #text = element("div", { className: "text" });
  #keyboard = element("div", { className: "keyboard" });
  #drawn = new Map();

  constructor(message, viewer, actions) {
    const sender = { id: message.from.id, name: message.from.first_name };
    const fromBot = message.from.is_bot;
    const time = new Date(message.date * 1000).toLocaleTimeString([], { timeStyle: "short" });
    const heading = element(
      "div",
      { className: `sender ${fromBot ? "" : tintOf(sender)}` },
      element("bdi", {}, sender.name),
      element("time", {}, time),
      message.receiver_user
        ? element("span", { className: "only-you" }, "Only you can see this")
        : button({ className: "reply", ariaLabel: "Reply", onclick: () => this.#reply() }, "↩"),
    );
    const above = [heading, ...repliedTo(message, actions), ...fileOf(message)];
    const body = element("div", { className: "bubble" }, ...above, this.#text);
    this.#actions = actions;
    this.node = element(
      "article",
      { className: fromBot ? "bot" : sender.id === viewer.id ? "own" : "other", tabIndex: -1 },
      fromBot ? element("span", { className: "avatar", ariaHidden: "true" }, "🐺") : avatar(sender),
      element("div", { className: "content" }, body, this.#keyboard),
    );
    this.node.classList.toggle("ephemeral", Boolean(message.receiver_user));
    this.update(message);
  }

  update(message) {
    this.#message = message;
    const text = textOf(message);
    const entities = entitiesOf(message);
    const rows = message.reply_markup?.inline_keyboard ?? [];
    if (this.#changes("text", [text, entities])) this.#drawText(text, entities, message.from);
    if (this.#changes("keyboard", rows)) this.#drawKeyboard(rows, message);
  }

  #reply() {
    this.#actions.replyTo(this.#message);
  }

  #changes(part, content) {
    const before = this.#drawn.get(part);
    return this.#drawn.set(part, JSON.stringify(content)).get(part) !== before;
  }

  #drawText(text, entities, sender) {
    const folds = () => [...this.#text.querySelectorAll(".fold")];
    const before = folds();
    this.#text.replaceChildren(...styled(text, entities, sender.is_bot && this.#actions.suggest));
    align(this.#text, text);
    folds().forEach((fold, index) => (fold.ariaExpanded = before[index]?.ariaExpanded ?? "false"));
  }

  #drawKeyboard(rows, message) {
    const key = (fields) => {
      const { text, url, callback_data: data, style } = fields;
      const table = tableAddress(fields);
      const made = button({ className: url ? "link" : "", dir: "auto", title: text }, text);
      if (style) made.dataset.style = style;
      made.value = table ?? url ?? data;
      made.onclick = () => {
        if (table) this.#actions.launch(table);
        else if (url) this.#actions.follow(url);
        else this.#actions.tap(message, data);
      };
      return made;
    };
    this.#keyboard.replaceChildren(...rows.map((row) => element("div", {}, ...row.map(key))));
  }
}

function repliedTo({ reply_to_message: replied, replies_to: serial }, actions) {
  if (!replied) return [];
  const onclick = () => actions.goTo(serial);
  return [button({ className: "excerpt", onclick }, ...excerpt(replied))];
}

function fileOf({ photo, document: file, file_url: href }) {
  if (photo) {
    const { width, height } = photo.at(-1);
    const image = element("img", { src: href, width, height, alt: "A picture. Open it in full." });
    return [element("a", { className: "photo", href, target: "_blank" }, image)];
  }
  if (!file) return [];
  const size = `${Math.ceil(file.file_size / BYTES_PER_KB)} KB`;
  const links = [element("a", { href, download: file.file_name }, "Download")];
  if (file.file_name.endsWith(".html")) {
    links.unshift(element("a", { href, target: "_blank", rel: "noopener" }, "Open"));
  }
  const name = element("strong", {}, file.file_name);
  return [element("div", { className: "file" }, name, element("span", {}, size), ...links)];
}
