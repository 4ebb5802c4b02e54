// What slides up over the table: the deck and its editor, all that was said, and the rarer buttons.

import { cardOf } from "./shared/cards.js";
import { html, refill } from "./shared/dom.js";
import { iconKey, offerKey, strip } from "./keys.js";
import { omenToken } from "./omens.js";

const labelled = ({ words }, label, text) => label + words.colon + text;

function boxedCard({ role: id, count, add, remove }, table, desk) {
  const role = table.roles[id];
  const tap = add ?? remove;
  const click = () => {
    desk.described = id;
    if (tap) desk.act(tap);
    desk.redraw();
  };
  return html(
    "li",
    { class: count ? "boxed in" : "boxed", "data-role": id },
    html(
      "button",
      {
        "data-key": id,
        "aria-label": labelled(table, role.name, count),
        "aria-pressed": count > 0,
        click,
      },
      cardOf(role),
    ),
    count > 1 && html("span", { class: "copies", "aria-hidden": true }, `×${count}`),
    count > 0 &&
      add &&
      remove &&
      iconKey(`remove ${id}`, "−", labelled(table, table.words.remove, role.name), () =>
        desk.act(remove),
      ),
  );
}

function editor(table, desk) {
  const { count, misfit, boxes, decks, fit } = table.lobby;
  const described = table.roles[desk.described];
  return {
    title: count,
    body: [
      strip(decks.map((offer) => offerKey(offer, desk.act))),
      boxes.map(({ name, cards }) => [
        html("h3", {}, name),
        html(
          "ul",
          { class: "box" },
          cards.map((card) => boxedCard(card, table, desk)),
        ),
      ]),
    ],
    foot: [
      html(
        "p",
        {},
        described ? labelled(table, described.name, described.about) : table.words.tap_to_add,
      ),
      misfit &&
        html("div", { class: "misfit" }, html("p", {}, misfit), fit && offerKey(fit, desk.act)),
    ],
  };
}

function deck(table, desk) {
  if (table.lobby) return editor(table, desk);
  const entry = (id) => {
    const [role, count] = [table.roles[id], table.deck.filter((card) => card === id).length];
    const name = count > 1 ? `${role.name} ×${count}` : role.name;
    return html(
      "li",
      {},
      cardOf(role),
      html("div", {}, html("b", {}, name), html("p", {}, role.about)),
    );
  };
  return {
    title: table.words.deck,
    body: html("ul", { class: "entries" }, [...new Set(table.deck)].map(entry)),
  };
}

function talk(table) {
  const entry = (name, text, role) =>
    html(
      "li",
      {},
      cardOf(role),
      html("div", {}, html("b", {}, html("bdi", {}, name)), html("p", {}, text)),
    );
  const claims = table.seats
    .filter(({ claim }) => claim)
    .map(({ name, claim }) => entry(name, claim.text, table.roles[claim.role]));
  const remarks = table.talk.map(({ text }) => html("li", {}, text));
  const notes = [...table.announcements, ...table.warnings.map(({ text }) => text)].map((text) =>
    html("li", {}, text),
  );
  const entries = [...notes, ...claims, ...remarks];
  return {
    title: table.words.talk,
    body: html("ul", { class: "entries" }, entries.length ? entries : html("li", {}, table.hint)),
  };
}

function more(table, desk) {
  const keys = table.more.map((offer) => offerKey(offer, desk.act));
  return {
    title: table.words.more,
    body: [table.lobby && html("p", {}, table.lobby.pace), html("div", { class: "menu" }, keys)],
  };
}

const reading = (table, desk) => ({
  title: desk.reading.title,
  body: html("p", { class: "reading" }, desk.reading.text),
});

function omens(table) {
  const entry = (omen) => html("li", {}, omenToken(omen), omen.text);
  return {
    title: table.words.omens,
    body: html("ul", { class: "entries" }, table.omens.map(entry)),
    foot: html("p", {}, table.words.what_omens_are),
  };
}

const SHEETS = { deck, talk, omens, more, reading };

export class Sheet {
  #title = html("h2", { id: "sheet-title" });
  #close = iconKey("close", "✕", "", () => this.dialog.close());
  #body = html("div", { class: "sheet-body", tabindex: 0 });
  #foot = html("footer", { "aria-live": "polite" });

  constructor(dialog) {
    this.dialog = dialog;
    dialog.setAttribute("aria-labelledby", this.#title.id);
    dialog.append(html("header", {}, this.#title, this.#close), this.#body, this.#foot);
    dialog.addEventListener("click", (event) => event.target === dialog && dialog.close());
  }

  open(name) {
    this.name = name;
    this.dialog.showModal();
    this.#body.scrollTop = 0;
  }

  draw(table, desk) {
    if (!this.dialog.open) return;
    const { title, body, foot = [] } = SHEETS[this.name](table, desk);
    this.#title.textContent = title;
    this.#close.setAttribute("aria-label", table.words.close);
    const shown = [
      this.name,
      desk.reading,
      table.lobby,
      table.more,
      table.talk,
      table.omens,
      table.warnings,
      table.deck,
      table.seats.map(({ claim }) => claim),
    ];
    refill(this.#body, shown, () => body);
    refill(this.#foot, [shown, desk.described], () => foot);
  }
}
