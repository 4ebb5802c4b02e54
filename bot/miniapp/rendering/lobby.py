"""The lobby and its deck editor."""

from bot.miniapp.rendering.parts import Json, offer, offers
from bot.screens.lobby.deck import DECK_NAMES, deck_count, misfit, pace_summary
from bot.screens.lobby.editor import EDITOR_PAGES
from bot.screens.lobby.table import queue_line
from bot.screens.role_words import BOXES
from bot.screens.roster import Roster, role_name
from bot.table import actions as act
from bot.table.model import Table
from engine.game.view import View
from engine.places import Player


def lobby(roster: Roster, table: Table) -> Json:
    say, view = roster.say, table.view
    [fit] = offers(roster, table, [act.FitDeck()])
    return {
        "count": deck_count(say, view),
        "misfit": misfit(say, view),
        "pace": pace_summary(say, view),
        "queue": queue_line(roster, view),
        "boxes": [
            {
                "name": say(EDITOR_PAGES[box]),
                "cards": [_card(roster, table, card) for card in cards if card in view.rules.roles],
            }
            for box, cards in BOXES.items()
        ],
        "decks": [
            offer(say(DECK_NAMES[each.name]), each) | {"current": each.name == view.plan.name}
            for each in table.offers(act.UseDeck)
        ],
        "fit": fit,
    }


def hint_for_seated(roster: Roster, view: View, player: Player) -> str:
    if player == view.host:
        return roster.say("When all are in, tap Deal.")
    return roster.say("You are in. When all are, {host} taps Deal.", host=roster.name(view.host))


def _card(roster: Roster, table: Table, card: str) -> Json:
    name, count = role_name(roster.say, card), table.view.deck.count(card)
    add, remove = act.AddCards((card,)), act.RemoveCards((card,))
    return {
        "role": card,
        "count": count,
        "add": offer(f"➕ {name}", add) if add in table.actions else None,
        "remove": offer(f"➖ {name}", remove) if count else None,
    }
