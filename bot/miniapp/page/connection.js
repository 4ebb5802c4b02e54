// The line to the bot. It comes back by itself, and no action is lost or done twice.

const FIRST_WAIT_MS = 300;
const LONGEST_WAIT_MS = 5000;
// A phone that changes networks can leave a socket open that leads nowhere.
const ANSWER_MS = 6000;
const BEAT_MS = 5000;
// Beats are counted, and not seconds, so that a page which was asleep does not blame the line.
const MOST_SILENT_BEATS = 2;

const newId = () =>
  [...crypto.getRandomValues(new Uint32Array(3))]
    .map((part) => part.toString(16).padStart(8, "0"))
    .join("");

export class Connection {
  #socket = null;
  #live = false;
  #refused = false;
  #unconfirmed = new Map();
  #wait = FIRST_WAIT_MS;
  #timer = null;
  #silentBeats = 0;

  // `listener` has `table`, `answer`, `closed` and `lost`.
  constructor(launch, game, listener) {
    Object.assign(this, { launch, game, listener });
    addEventListener("online", () => this.#open());
    document.addEventListener("visibilitychange", () => document.hidden || this.#open());
    setInterval(() => this.#beat(), BEAT_MS);
    this.#open();
  }

  act({ verb, args }) {
    // Someone who gets no answer taps again, and means it once.
    const waiting = [...this.#unconfirmed.values()].at(-1);
    if (waiting?.verb === verb && waiting.args.join() === args.join()) return;
    const act = { type: "act", id: newId(), game: this.game, verb, args };
    this.#unconfirmed.set(act.id, act);
    if (this.#live) this.#send(act);
  }

  #send(act) {
    this.#socket.send(JSON.stringify(act));
    this.#expectAnswer();
  }

  #expectAnswer() {
    clearTimeout(this.#timer);
    if (this.#unconfirmed.size) this.#timer = setTimeout(() => this.#lose(), ANSWER_MS);
  }

  // A browser hides the socket's own pings, so the page sends its own.
  #beat() {
    if (!this.#socket) return;
    this.#silentBeats += 1;
    if (this.#silentBeats > MOST_SILENT_BEATS) this.#lose();
    else if (this.#live) this.#socket.send(JSON.stringify({ type: "ping" }));
  }

  #drop() {
    clearTimeout(this.#timer);
    this.#live = false;
    if (this.#socket) Object.assign(this.#socket, { onclose: null, onmessage: null }).close();
    this.#socket = null;
    this.#silentBeats = 0;
  }

  #open() {
    if (this.#refused) return;
    this.#drop();
    const socket = new WebSocket(new URL("api/live", location.href).href.replace(/^http/, "ws"));
    socket.onopen = () =>
      socket.send(JSON.stringify({ type: "hello", launch: this.launch, game: this.game }));
    socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    socket.onclose = () => this.#lose();
    this.#socket = socket;
  }

  #lose() {
    this.#drop();
    this.listener.lost();
    // The wait is uneven, so that a restart does not bring every table back at the same moment.
    this.#timer = setTimeout(() => this.#open(), this.#wait * (0.5 + Math.random() / 2));
    this.#wait = Math.min(this.#wait * 1.6, LONGEST_WAIT_MS);
  }

  #receive(message) {
    this.#silentBeats = 0;
    if (message.type === "table") {
      this.game = message.game;
      if (!this.#live) this.#unconfirmed.forEach((act) => this.#send(act));
      this.#live = true;
      this.#wait = FIRST_WAIT_MS;
      this.listener.table(message);
    } else if (message.type === "answer") {
      const act = this.#unconfirmed.get(message.id);
      this.#unconfirmed.delete(message.id);
      this.#expectAnswer();
      this.listener.answer(message, act);
    } else if (message.type === "closed") {
      this.#refused = true;
      this.#drop();
      this.listener.closed(message);
    }
  }
}
