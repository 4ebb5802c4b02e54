// Who you are, which chat is open, and what your clicks send. The page knows no rules.
import { setUpComposer, suggest } from "./composer.js";
import { avatar, button, byId, element } from "./dom.js";
import { Log } from "./log.js";
import { showAnswer, toast } from "./popups.js";
import { listen, post } from "./server.js";

const GROUP_WELCOME = "Fill the table with computers and deal. Or add people, and play every seat.";
const PRIVATE_WELCOME = "As in Telegram, the bot can write to you here once you have started it.";

const chats = new Map();
const personButtons = new Map();
const log = new Log({ tap, follow, suggest });
let room;
let me;
let inPrivate = false;

const openChatId = () => (inPrivate ? me.id : room.group.id);
const here = () => ({ person: me.id, chat: openChatId() });

function chat(id) {
  if (!chats.has(id)) chats.set(id, { messages: new Map(), unread: 0 });
  return chats.get(id);
}

/** Gives nothing if the request fails, and says why. */
const ask = (path, body) => post(path, body).catch((problem) => toast(problem.message));

function say(text) {
  log.expectReply();
  return ask("/say", { ...here(), text });
}

async function tap(message, data) {
  const reader = me;
  log.expectReply();
  const answer = await ask("/tap", { ...here(), message: message.message_id, data });
  if (answer) showAnswer(answer, reader);
}

function follow(address) {
  const { host, pathname, searchParams } = new URL(address);
  if (host !== "t.me" || pathname !== `/${room.bot.username}`) {
    return toast(`This link leaves the playground: ${address}`);
  }
  open(me, !searchParams.has("startgroup"));
  if (searchParams.has("start")) say(`/start ${searchParams.get("start")}`);
}

function open(person, privately) {
  [me, inPrivate] = [person, privately];
  sessionStorage.person = me.id;
  drawFrame();
  personButton(me).scrollIntoView({ block: "nearest", inline: "nearest" });
  log.show([...chat(openChatId()).messages.values()], me);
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
  for (const person of room.people) mark(personButton(person), person.id === me.id, 0);
}

function mark(choice, current, unread) {
  choice.ariaCurrent = String(current);
  choice.querySelector(".unread")?.replaceChildren(unread || "");
}

function personButton(person) {
  if (!personButtons.has(person.id)) {
    const name = element("bdi", { className: "name" }, person.name);
    const made = button({ onclick: () => open(person, inPrivate) }, avatar(person), name);
    personButtons.set(person.id, made);
    byId("people").append(made);
  }
  return personButtons.get(person.id);
}

function remember(message, isNews) {
  const known = chat(message.chat.id);
  if (isNews && !message.deleted && !known.messages.has(message.message_id)) known.unread += 1;
  if (message.deleted) known.messages.delete(message.message_id);
  else known.messages.set(message.message_id, message);
}

function startOver(messages) {
  chats.clear();
  personButtons.clear();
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
    if (message.chat.id === openChatId()) log.apply(message);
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
  byId("name").value = byId("name-problem").textContent = "";
  byId("new-person").showModal();
};
byId("cancel").onclick = () => byId("new-person").close();
byId("new-person").onsubmit = addPerson;
setUpComposer(say, async () => (await ask("/menu", here())) ?? {});
listen(onNews, () => (byId("offline").hidden = false));
