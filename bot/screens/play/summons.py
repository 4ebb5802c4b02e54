"""Calls those whom the mentions in the table's message cannot notify."""

from collections.abc import Sequence

from bot.screens.play.heading import phase_name
from bot.screens.roster import Roster
from bot.screens.screen import Screen
from engine.game.phase import Phase
from engine.game.view import View
from engine.places import Player

MENTIONS_THAT_NOTIFY = 5


def beyond_mentions(view: View) -> list[Player]:
    """Those whom the table's message mentions too late to notify them."""
    called = view.players if view.phase is Phase.NIGHT else view.waiting_for
    here = [player for player in called if player in view.people and player not in view.handed_over]
    return here[MENTIONS_THAT_NOTIFY:]


def summons(roster: Roster, view: View, players: Sequence[Player]) -> Screen:
    call = roster.say("You too, {players}!", players=roster.mentions(players))
    return Screen(f"{phase_name(roster, view)} · {call}")
