// The table, opened as Telegram would open it: in a frame, with a launch signed for one person.
import { byId, element } from "./dom.js";
import { post } from "./server.js";

const BESIDE_THE_CHAT = matchMedia("(min-width: 64rem)");

let shown;
let dismissed = false;

/** The address behind a button, if that opens the table. */
export function tableAddress({ url, web_app: app }) {
  return app?.url ?? (url && new URL(url).searchParams.has("startapp") ? url : undefined);
}

export async function openTable(person, address) {
  const wanted = `${person.id} ${address}`;
  dismissed = false;
  if (shown === wanted) return;
  shown = wanted;
  const { url } = await post("/launch", { person: person.id, address });
  if (shown !== wanted) return;
  // A new frame, since an old one would not load again for a launch that differs only after the #.
  byId("table-frame").replaceChildren(element("iframe", { src: url, title: "The table" }));
  byId("table").hidden = false;
}

/** Keeps it on the newest game of the open chat, where there is room for it. */
export function keepTableUp(person, messages) {
  if (!shown && (dismissed || !BESIDE_THE_CHAT.matches)) return;
  const buttons = messages.flatMap(({ reply_markup: keys }) => keys?.inline_keyboard.flat() ?? []);
  const address = buttons.map(tableAddress).findLast(Boolean);
  if (address) openTable(person, address).catch(closeTable);
  else if (!shown?.startsWith(`${person.id} `)) closeTable();
}

export function closeTable() {
  shown = undefined;
  byId("table").hidden = true;
  byId("table-frame").replaceChildren();
}

byId("close-table").onclick = () => {
  dismissed = true;
  closeTable();
};
