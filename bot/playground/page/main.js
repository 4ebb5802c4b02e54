// Who you are, which chat is open, and what your clicks send. The page knows no rules.
import { forget, replyTo, setUpComposer, suggest } from "./composer.js";
import { avatar, button, byId, element } from "./dom.js";
import { Log } from "./log.js";
import { showAnswer, toast } from "./popups.js";
import { listen, post } from "./server.js";
import { closeTable, keepTableUp, openTable } from "./table.js";

const GROUP_WELCOME = "Fill the table with computers and deal. Or add people, and play every seat.";
const PRIVATE_WELCOME = "As in Telegram, the bot can write to you here once you have started it.";
const NAMES = [
  "Ana", "Ben", "Cleo", "Dev", "Eva", "Femi", "Gus", "Hana", "Ivo", "Jun", "Kai", "Lena",
  "Milo", "Nia", "Omar", "Pia", "Quin", "Rosa", "Sam", "Tara", "Uma", "Vik", "Wen",
];

const chats = new Map();
const personButtons = new Map();
// Those whose phone has rung for a mention that they have yet to look at.
const called = new Set();
const log = new Log({ tap, follow, launch, suggest, replyTo });
let room;
let me;
let inPrivate = false;

const openChatId = () => (inPrivate ? me.id : room.group.id);
const isForMe = ({ receiver_user: receiver }) => !receiver || receiver.id === me.id;
const here = () => ({ person: me.id, chat: openChatId() });

function chat(id) {
  if (!chats.has(id)) chats.set(id, { messages: new Map(), unread: 0 });
  return chats.get(id);
}

/** Gives nothing if the request fails, and says why. */
const ask = (path, body) => post(path, body).catch((problem) => toast(problem.message));

function say(text, replied) {
  log.expectReply();
  return ask("/say", { ...here(), text, reply_to: replied?.message_id });
}

async function tap(message, data) {
  const reader = me;
  log.expectReply();
  const which = { message: message.message_id, ephemeral: message.ephemeral_message_id };
  const answer = await ask("/tap", { ...here(), ...which, data });
  if (answer?.url) follow(answer.url.replace(/^t\.me/, "https://t.me"));
  else if (answer) showAnswer(answer, reader);
}

function follow(address) {
  const { host, pathname, searchParams } = new URL(address);
  if (host !== "t.me" || pathname !== `/${room.bot.username}`) {
    return toast(`This link leaves the playground: ${address}`);
  }
  open(me, !searchParams.has("startgroup"));
  if (searchParams.has("start")) say(`/start ${searchParams.get("start")}`);
}

function launch(address) {
  openTable(me, address).catch((problem) => toast(problem.message));
}

function open(person, privately) {
  [me, inPrivate] = [person, privately];
  sessionStorage.person = me.id;
  replyTo(null);
  drawFrame();
  personButton(me).scrollIntoView({ block: "nearest", inline: "nearest" });
  log.show([...chat(openChatId()).messages.values()].filter(isForMe), me);
}

function drawFrame() {
  const current = chat(openChatId());
  current.unread = 0;
  byId("title").textContent = inPrivate ? room.bot.name : room.group.title;
  byId("subtitle").replaceChildren(
    inPrivate ? "Private chat with " : "Group chat, as ",
    element("bdi", {}, me.name),
  );
  byId("welcome").textContent = inPrivate ? PRIVATE_WELCOME : GROUP_WELCOME;
  byId("start").hidden = !inPrivate || current.messages.size > 0;
  byId("text").placeholder = `Write as \u2068${me.name}\u2069`;
  mark(byId("group-chat"), !inPrivate, chat(room.group.id).unread);
  mark(byId("private-chat"), inPrivate, chat(me.id).unread);
  if (!inPrivate) called.delete(me.id);
  for (const person of room.people) {
    mark(personButton(person), person.id === me.id, called.has(person.id) && "@");
  }
  keepTableUp(me, [...current.messages.values()].filter(isForMe));
}

function mark(choice, current, unread) {
  choice.ariaCurrent = String(current);
  choice.querySelector(".unread")?.replaceChildren(unread || "");
}

function personButton(person) {
  if (!personButtons.has(person.id)) {
    const name = element("bdi", { className: "name" }, person.name);
    const badge = element("span", { className: "unread" });
    const made = button({ onclick: () => open(person, inPrivate) }, avatar(person), name, badge);
    personButtons.set(person.id, made);
    byId("people").append(made);
  }
  return personButtons.get(person.id);
}

function remember(message, isNews) {
  const known = chat(message.chat.id);
  if (isNews && !message.deleted && !known.messages.has(message.serial)) {
    if (isForMe(message)) known.unread += 1;
    if (message.chat.id === room.group.id) message.notified.forEach((id) => called.add(id));
  }
  if (message.deleted) known.messages.delete(message.serial);
  else known.messages.set(message.serial, message);
}

function startOver(messages) {
  closeTable();
  chats.clear();
  personButtons.clear();
  called.clear();
  byId("people").replaceChildren();
  byId("offline").hidden = true;
  messages.forEach((message) => remember(message, false));
  open(room.people.find(({ id }) => String(id) === sessionStorage.person) ?? room.people[0], false);
}

function onNews(news, whole) {
  room = news.room;
  if (whole) return startOver(news.messages);
  for (const message of news.messages) {
    remember(message, true);
    if (message.deleted) forget(message);
    if (message.chat.id === openChatId() && isForMe(message)) log.apply(message);
  }
  drawFrame();
}

async function addPerson(event) {
  event.preventDefault();
  try {
    const person = await post("/people", { name: byId("name").value });
    byId("new-person").close();
    personButton(person).focus();
    open(person, false);
    toast(`You are now \u2068${person.name}\u2069, who has no seat yet.`);
  } catch (problem) {
    byId("name-problem").textContent = problem.message;
  }
}

byId("group-chat").onclick = () => open(me, false);
byId("private-chat").onclick = () => open(me, true);
byId("start").onclick = () => {
  byId("private-chat").focus();
  say("/start");
};
byId("add-person").onclick = () => {
  const isFree = (name) => room.people.every((person) => person.name !== name);
  byId("name").value = NAMES.find(isFree) ?? "";
  byId("name-problem").textContent = "";
  byId("new-person").showModal();
  byId("name").select();
};
byId("cancel").onclick = () => byId("new-person").close();
byId("new-person").onsubmit = addPerson;
setUpComposer(say, async () => (await ask("/menu", here())) ?? {});
listen(onNews, () => (byId("offline").hidden = false));
