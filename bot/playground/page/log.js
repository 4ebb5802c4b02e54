// The open chat's messages: which are drawn, where the view rests, and where the focus goes.
import { Bubble } from "./bubble.js";
import { byId } from "./dom.js";

const NEAR_PX = 24;
const ALMOST_PX = 160;
const REPLY_MS = 10000;

export class Log {
  #list = byId("log");
  #scroller = byId("scroller");
  #bubbles = new Map();
  #actions;
  #viewer;
  #focused;
  #replyDue = 0;
  #atEnd = true;

  constructor(actions) {
    this.#actions = { ...actions, goTo: (serial) => this.#goTo(serial) };
    document.addEventListener("focusin", ({ target }) => {
      if (target.closest("#popup")) return;
      const message = target.closest("article");
      this.#focused = message && { target, message };
    });
    byId("popup").addEventListener("close", () => this.#keepFocus());
    this.#scroller.onscroll = () => {
      this.#atEnd = this.#unseenBelow() < NEAR_PX;
      if (this.#newestIsInSight()) byId("newer").hidden = true;
    };
    new ResizeObserver(() => this.#atEnd && this.#toEnd()).observe(this.#scroller);
    byId("newer").onclick = () => {
      this.#toNewest();
      this.#list.lastElementChild.focus({ preventScroll: true });
    };
  }

  show(messages, viewer) {
    this.#viewer = viewer;
    this.#bubbles.clear();
    this.#list.replaceChildren();
    messages.forEach((message) => this.#add(message));
    this.#toEnd();
    this.#keepFocus();
  }

  /** The next message answers the reader, so the view goes to it from anywhere. */
  expectReply() {
    this.#replyDue = Date.now() + REPLY_MS;
  }

  apply(message) {
    const bubble = this.#bubbles.get(message.serial);
    if (message.deleted) {
      bubble?.node.remove();
      this.#bubbles.delete(message.serial);
      this.#bubbles.get(message.replaces)?.node.removeAttribute("hidden");
    } else if (bubble) {
      bubble.update(message);
      if (this.#atEnd) this.#toEnd();
    } else {
      this.#arrive(message);
    }
    this.#keepFocus();
  }

  #arrive(message) {
    const following = this.#unseenBelow() < ALMOST_PX || Date.now() < this.#replyDue;
    // The bot's first message is there to be tapped, so its buttons must show.
    const opening = !this.#list.querySelector(".bot");
    if (message.from.is_bot) this.#replyDue = 0;
    this.#add(message);
    if (message.replaces) return;
    if (opening) this.#toEnd();
    else if (following) this.#toNewest();
    else byId("newer").hidden = false;
  }

  #unseenBelow() {
    const { scrollHeight, scrollTop, clientHeight } = this.#scroller;
    return scrollHeight - scrollTop - clientHeight;
  }

  #add(message) {
    const bubble = new Bubble(message, this.#viewer, this.#actions);
    const replaced = this.#bubbles.get(message.replaces)?.node;
    this.#bubbles.set(message.serial, bubble);
    this.#list.insertBefore(bubble.node, replaced?.nextSibling ?? null);
    if (replaced) replaced.hidden = true;
  }

  #goTo(serial) {
    const node = this.#bubbles.get(serial)?.node;
    node?.scrollIntoView({ block: "start" });
    node?.focus({ preventScroll: true });
  }

  #newestIsInSight() {
    const top = this.#list.lastElementChild?.getBoundingClientRect().top ?? 0;
    return top < this.#scroller.getBoundingClientRect().bottom;
  }

  #toEnd() {
    this.#scroller.scrollTop = this.#scroller.scrollHeight;
    this.#scroller.onscroll();
  }

  /** To its first line, which matters when it is taller than the view. A picture gives way. */
  #toNewest() {
    const newest = this.#list.lastElementChild;
    const caption = newest.querySelector(".photo + .text:not(:empty)");
    (caption ?? newest).scrollIntoView({ block: "start" });
    this.#scroller.onscroll();
  }

  /** To the same button if it is still there. Never to another, which Enter would then press. */
  #keepFocus() {
    if (!this.#focused || this.#focused.target.isConnected || byId("popup").open) return;
    const { target, message } = this.#focused;
    const twin = (each) =>
      target.value ? each.value === target.value : each.isEqualNode(target);
    const next = message.isConnected
      ? ([...message.querySelectorAll("button")].find(twin) ?? message)
      : this.#list.lastElementChild;
    next?.focus({ preventScroll: true });
  }
}
