"""The lobby, and the deck editor that opens from it."""

from collections.abc import Iterator

from bot.locales import N_, Words
from bot.screens import captions
from bot.screens.markup import bold, code, folded_away, lines, paragraphs
from bot.screens.play.learning import learning_buttons
from bot.screens.role_words import BOXES
from bot.screens.roster import Roster, card_list, role_line, role_name
from bot.screens.screen import Button, Screen, button, grid, keyboard
from engine.decks.plan import missing_cards
from engine.game.view import View
from engine.places import MIN_PLAYERS

GOOD_TABLE = 5
"""How many seats one tap fills with computers."""

PACE_NAMES = {"quick": N_("quick"), "normal": N_("normal"), "relaxed": N_("relaxed")}
DECK_NAMES = {
    "basic": N_("Basic"),
    "first_game": N_("First game"),
    "classic": N_("Classic"),
    "daybreak": N_("Daybreak"),
    "chaos": N_("Chaos"),
    "vampire": N_("Vampire"),
    "epic_battle": N_("Epic battle"),
    "surprise": N_("Surprise"),
}
EDITOR_PAGES = {
    "base": N_("Base game"),
    "daybreak": N_("Daybreak"),
    "bonus": N_("Bonus roles"),
    "vampire": N_("Vampire"),
    "decks": N_("Named decks"),
}

_MOST_EXPLAINED = 14


def lobby(roster: Roster, view: View) -> Screen:
    say, game, seated = roster.say, roster.game, len(view.players)
    text = paragraphs(
        lines(
            bold("🐺 " + say("One Night Ultimate Werewolf")),
            say(
                "Tap Join to play. When all are in, {host} taps Deal.",
                host=roster.name(view.host),
            ),
        ),
        lines(
            bold(say("Players: {count}", count=seated)),
            roster.names(view.players),
            more_players(say, MIN_PLAYERS - seated) if seated < MIN_PLAYERS else None,
        ),
        deck_summary(say, view),
        pace_summary(say, view),
        folded_away(
            lines(say("The shuffle is already fixed. Its fingerprint:"), code(view.commitment))
        ),
    )
    add = button("🤖 " + say(captions.ADD_COMPUTER), "computer", game)
    fill = button("🤖 " + say(captions.FILL), "fill", game)
    remove = button(say(captions.REMOVE_COMPUTER), "uncomputer", game)
    return Screen(
        text,
        keyboard(
            [
                button("🙋 " + say(captions.JOIN), "join", game),
                button("🚪 " + say(captions.LEAVE), "leave", game),
            ],
            [
                button("🃏 " + say(captions.ROLES), "editor", game),
                button("⏱ " + say(captions.PACE), "pace", game),
            ],
            learning_buttons(roster),
            # A tap never moves another button under the finger.
            [add, fill if view.computers or seated < GOOD_TABLE else None],
            [button("▶️ " + say(captions.DEAL), "deal", game)],
            [remove if view.computers else None],
        ),
    )


def more_players(say: Words, count: int) -> str:
    return say.plural(
        "{count} more player is needed. A computer will do.",
        "{count} more players are needed. Computers will do.",
        count,
    )


def cards_to_fix(say: Words, missing: int) -> str:
    if missing > 0:
        return say.plural(
            "Add {count} card under Roles.", "Add {count} cards under Roles.", missing
        )
    return say.plural(
        "Remove {count} card under Roles.", "Remove {count} cards under Roles.", -missing
    )


def deck_summary(say: Words, view: View) -> str:
    missing = missing_cards(view.deck, max(len(view.players), MIN_PLAYERS))
    return lines(
        bold(say.plural("Deck: {count} card", "Deck: {count} cards", len(view.deck))),
        card_list(say, view.deck),
        "⚠️ " + cards_to_fix(say, missing) if missing else None,
    )


def pace_summary(say: Words, view: View) -> str:
    settings = view.settings
    return say(
        "Pace: {pace}. Night: {night}. Day: {day}.",
        pace=say(PACE_NAMES[settings.pace]),
        night=say.duration(sum(each.length for each in view.rounds)),
        day=say.duration(settings.paced(settings.day_seconds)),
    )


def editor(roster: Roster, view: View, page: str) -> Screen:
    say, game = roster.say, roster.game
    on_page = [card for card in BOXES.get(page, ()) if card in view.rules.roles]
    in_deck = list(dict.fromkeys(view.deck))
    explained = in_deck if page in ("base", "decks") else on_page
    if page == "decks":
        choices = [
            button("✅ " * (name == view.plan.name) + say(words), "plan", game, name)
            for name, words in DECK_NAMES.items()
        ]
    else:
        choices = [each for card in on_page for each in _edits(roster, view, card)]
    tabs = [
        button(f"📂 {say(words)}", "page", game, name)
        for name, words in EDITOR_PAGES.items()
        if name != page
    ]
    text = paragraphs(
        deck_summary(say, view),
        lines(*(role_line(say, card, view) for card in explained[:_MOST_EXPLAINED])),
        say("The deck needs three more cards than there are players."),
    )
    return Screen(text, grid(choices) + grid(tabs), silent=True)


def _edits(roster: Roster, view: View, card: str) -> Iterator[Button]:
    roles = view.rules.roles
    role, name, count = roles[card], role_name(roster.say, card), view.deck.count(card)
    needed = role.monster and sum(roles[c].monster for c in view.deck) <= view.rules.min_monsters
    if count < role.in_box:
        yield button(f"➕ {name}", "add", roster.game, card)
    if count and not needed:
        yield button(f"➖ {name}", "remove", roster.game, card)
