"""Where a person sets up their games against computers: one message, edited in place."""

from collections.abc import Iterator

from bot.locales import N_, Words
from bot.screens import captions
from bot.screens.guide import add_to_group_button
from bot.screens.lobby.deck import DECK_NAMES
from bot.screens.lobby.editor import EDITOR_PAGES
from bot.screens.markup import bold, lines, paragraphs
from bot.screens.role_words import BOXES
from bot.screens.roster import card_list, role_name
from bot.screens.screen import Button, Keyboard, Screen, button, grid, keyboard
from bot.table.own_table import SEATS, OwnTable
from engine.rulesets import NEWEST
from engine.settings import Level

# Translators: the first of each pair is how well computer players play.
LEVELS: dict[Level, tuple[str, str]] = {
    "easy": (N_("Easy"), N_("The computers slip up, as people do.")),
    "normal": (N_("Medium"), N_("The computers play a fair game.")),
    "hard": (N_("Hard"), N_("The computers play their best.")),
}
_BOXES = [page for page in EDITOR_PAGES if page in BOXES]
PAGES = ("main", "seats", "deck", *_BOXES)
_OWN_CARDS = N_("Your own")


def next_game(say: Words, table: OwnTable, level: Level, page: str, username: str) -> Screen:
    hidden = table.plan.name == "surprise" and page not in _BOXES
    text = paragraphs(
        lines(
            bold("🃏 " + say("Your next game")),
            "👥 " + say("Seats: {count}", count=table.seats),
            say("You will see the cards at the deal.") if hidden else card_list(say, table.deck),
        ),
        say("Each card that you add or remove adds or removes a seat.") if page in _BOXES else None,
        "🤖 " + say(LEVELS[level][1]) if page == "main" else None,
    )
    if page == "main":
        return Screen(text, _main_keys(say, table, level, username), silent=True)
    back = _to_page("◀️ " + say(captions.BACK), "main")
    return Screen(text, _choices(say, table, page) + keyboard([back]), silent=True)


def _main_keys(say: Words, table: OwnTable, level: Level, username: str) -> Keyboard:
    return keyboard(
        [
            _to_page("👥 " + say("Seats: {count}", count=table.seats), "seats"),
            _to_page("🃏 " + say(DECK_NAMES.get(table.plan.name, _OWN_CARDS)), "deck"),
        ],
        [_choice(say(name), "level", each, level) for each, (name, _) in LEVELS.items()],
        [button("▶️ " + say(captions.DEAL), "alone", style="success")],
        [add_to_group_button(say, username)],
    )


def _choices(say: Words, table: OwnTable, page: str) -> Keyboard:
    if page == "seats":
        return grid([_choice(str(seats), "seats", seats, table.seats) for seats in SEATS], 3)
    if page == "deck":
        named = [_choice(say(w), "deck", name, table.plan.name) for name, w in DECK_NAMES.items()]
        return grid([*named, _to_page("✍️ " + say(_OWN_CARDS), _BOXES[0])])
    # Cards that have two buttons come first, so that each pair shares a row.
    by_card = sorted(([*_edits(say, table, page, c)] for c in BOXES[page]), key=len, reverse=True)
    edits = [each for pair in by_card for each in pair]
    tabs = [_to_page(("📂 " if b == page else "📁 ") + say(EDITOR_PAGES[b]), b) for b in _BOXES]
    return keyboard(*(edits[at : at + 2] for at in range(0, len(edits), 2)), *grid(tabs))


def _edits(say: Words, table: OwnTable, page: str, card: str) -> Iterator[Button]:
    role, name, count = NEWEST.roles[card], role_name(say, card), table.deck.count(card)
    counted = role.in_box > 1 and not role.all_or_none
    if counted or count:
        text = f"➖ {name} ×{count}" if counted else f"➖ {name}"
        yield button(text, "set", "", "remove", card, page, style="success" if count else None)
    if counted or not count:
        yield button(f"➕ {name}", "set", "", "add", card, page)


def _choice(text: str, name: str, value: object, chosen: object) -> Button:
    return button(f"✅ {text}" if value == chosen else text, "set", "", name, value)


def _to_page(text: str, page: str) -> Button:
    return button(text, "menu", "", page)
