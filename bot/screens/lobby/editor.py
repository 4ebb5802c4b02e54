"""The deck editor. A page has the same buttons in the same places, whatever the deck."""

from collections.abc import Iterator

from bot.locales import N_
from bot.screens import captions
from bot.screens.lobby.deck import DECK_NAMES, deck_count, deck_summary, fit_button
from bot.screens.markup import folded_away, lines, paragraphs
from bot.screens.role_words import BOXES
from bot.screens.roster import Roster, role_line, role_name
from bot.screens.screen import Button, Screen, button, grid, keyboard
from engine.game.view import View

EDITOR_PAGES = {
    "base": N_("Base game"),
    "daybreak": N_("Daybreak"),
    "bonus": N_("Bonus roles"),
    "vampire": N_("Vampire"),
    "decks": N_("Named decks"),
}

_MOST_EXPLAINED = 14


def editor(roster: Roster, view: View, page: str) -> Screen:
    say, game = roster.say, roster.game
    roles = view.rules.roles
    on_page = [card for card in BOXES.get(page, ()) if card in roles]
    if page == "decks":
        choices = [
            button("✅ " * (name == view.plan.name) + say(words), "plan", game, name)
            for name, words in DECK_NAMES.items()
        ]
    else:
        # Cards that have two buttons come first, so that each pair shares a row.
        in_order = sorted(on_page, key=lambda card: not _is_counted(view, card))
        choices = [each for card in in_order for each in _edits(roster, view, card)]
    tabs = [
        button(("📂 " if name == page else "📁 ") + say(words), "page", game, name)
        for name, words in EDITOR_PAGES.items()
    ]
    explained = (on_page or list(dict.fromkeys(view.deck)))[:_MOST_EXPLAINED]
    text = paragraphs(
        folded_away(lines(*(role_line(say, card, view) for card in explained))),
        deck_summary(say, view),
    )
    done = button(f"{say(captions.DONE)} · {deck_count(say, view)}", "done", game, style="primary")
    rows = [choices[start : start + 2] for start in range(0, len(choices), 2)]
    return Screen(text, keyboard(*rows, *grid(tabs, 2), [fit_button(roster), done]), silent=True)


def _is_counted(view: View, card: str) -> bool:
    role = view.rules.roles[card]
    return role.in_box > 1 and not role.all_or_none


def _edits(roster: Roster, view: View, card: str) -> Iterator[Button]:
    name, count, game = role_name(roster.say, card), view.deck.count(card), roster.game
    counted = _is_counted(view, card)
    if count or counted:
        label = f"➖ {name} ×{count}" if counted else f"➖ {name}"
        yield button(label, "remove", game, card, style="success" if count else None)
    if not count or counted:
        yield button(f"➕ {name}", "add", game, card)
