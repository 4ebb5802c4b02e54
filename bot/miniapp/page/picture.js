// What the board shows of a game that has not ended.

import { Following, followStories } from "./following.js";
import { ringLines } from "./shared/lines.js";
import { startingAt } from "./shared/ring.js";

const FEWEST_SEATS = 3;
const MOST_CLASHES = 3;

function publicLines(table, { mode, selected, believed }) {
  const concerns = (...seats) => !selected || seats.includes(selected);
  const emojiOf = (teller) =>
    table.roles[table.seats.find(({ id }) => id === teller)?.claim?.role]?.emoji;
  const swaps = table.arrows
    .filter(({ by, from, to }) => (mode === "whatIf" ? believed.has(by) : concerns(by, from, to)))
    .map(({ by, from, to }) => ({ kind: "swap", from, to, emoji: emojiOf(by) }));
  if (mode === "whatIf") return swaps;
  const clashes = table.warnings
    .filter(({ seats }) => concerns(...seats))
    .slice(0, MOST_CLASHES)
    .flatMap(({ seats }) =>
      seats
        .slice(1)
        .map((to, index) => ({ kind: "clash", from: seats[index], to, emoji: index ? null : "⚠" })),
    );
  const looks = table.what_if
    .filter(({ by }) => by === selected)
    .flatMap(({ by, shows }) =>
      shows.map(({ place, card }) => ({
        kind: "look",
        from: by,
        to: place,
        emoji: table.roles[card].emoji,
      })),
    );
  return [...swaps, ...clashes, ...looks];
}

function publicTokens(table, spot) {
  const tokens = spot.tokens.map((token) => ({ ...token, kind: "thing" }));
  if (spot.claim) tokens.push({ kind: "claim", emoji: table.roles[spot.claim.role].emoji });
  if (spot.done) tokens.push({ kind: "status", emoji: "✅" });
  else if (spot.host && table.lobby) tokens.push({ kind: "claim", emoji: "👑" });
  return tokens;
}

function chosenPlaces(table, { mode, selected, believed, secrets }) {
  if (mode === "whatIf") return [...believed];
  if (mode === "story") return table.me.story.chosen;
  if (selected) return [selected];
  return table.me && (secrets.inView || table.me.half) ? table.me.chosen : [];
}

function isLegal(table, spot, { mode, believed, token, secrets }) {
  if (mode === "whatIf") return Boolean(token) || (Boolean(spot.claim) && !believed.has(spot.id));
  // Until a player has seen their card, that is the one thing to do.
  if (table.phase === "night" && table.me && !secrets.seen) return spot.id === table.you;
  return Boolean(spot.tap) && (table.phase !== "day" || mode === "story");
}

export function livePicture(table, desk) {
  const { secrets, believed, ownTokens } = desk;
  const places = [...table.seats, ...table.center].map(({ id }) => id);
  const supposing = desk.mode === "whatIf" && !secrets.held;
  let known = { cards: new Following(places), tokens: [], rings: [] };
  if (supposing)
    known.cards = followStories(
      places,
      table.what_if.filter(({ by }) => believed.has(by)),
    );
  else if (table.me) known = secrets.known(table.me, places);
  const chosen = chosenPlaces(table, desk);

  const dressed = (spot) => {
    const role = known.cards.roleAt(spot.id);
    const learned = known.tokens.filter(({ place }) => place === spot.id);
    const states = {
      me: spot.id === table.you,
      legal: isLegal(table, spot, desk),
      chosen: chosen.includes(spot.id),
      supposed: supposing && !spot.face_up,
      beckoning: spot.id === table.you && table.phase === "night" && !secrets.seen,
    };
    // A secret mark or artifact takes the place of the blank one that everybody sees.
    const open = spot.tokens.filter(({ kind }) => !learned.some((token) => token.kind === kind));
    const latest = [...new Map(learned.map((token) => [token.kind, token])).values()];
    const tokens = publicTokens(table, { ...spot, tokens: [...open, ...latest] });
    if (ownTokens.has(spot.id)) tokens.push({ ...ownTokens.get(spot.id), kind: "mine" });
    return {
      place: spot.id,
      label: spot.name,
      spoken: spot.label,
      card: known.cards.cardAt.get(spot.id),
      face: table.roles[spot.face_up ?? role],
      states: Object.keys(states).filter((state) => states[state]),
      tokens,
    };
  };

  const seats = startingAt(table.seats, ({ id }) => id === table.you).map(dressed);
  while (seats.length < FEWEST_SEATS) {
    seats.push({
      place: `vacant${seats.length}`,
      label: "",
      spoken: table.words.empty_seat,
      states: ["vacant"],
    });
  }
  const lines = secrets.inView ? known.rings.flatMap(ringLines) : publicLines(table, desk);
  if (table.phase === "vote" && secrets.inView)
    lines.push(...table.me.chosen.map((to) => ({ kind: "vote", from: table.you, to })));
  return { seats, center: table.center.map(dressed), lines, supposing };
}
