"""Calls those whom the mentions in the table's message cannot notify."""

from bot.screens.play.heading import phase_name
from bot.screens.roster import Roster
from bot.screens.screen import Screen
from engine.game.phase import Phase
from engine.game.view import View

_MENTIONS_THAT_NOTIFY = 5


def summonses(roster: Roster, view: View) -> tuple[Screen, ...]:
    """Short messages for those whom the table's message mentions too late to notify them."""
    called = view.players if view.phase is Phase.NIGHT else view.waiting_for
    here = [player for player in called if player in view.people and player not in view.handed_over]
    rest = here[_MENTIONS_THAT_NOTIFY:]
    groups = (
        roster.mentions(rest[start : start + _MENTIONS_THAT_NOTIFY])
        for start in range(0, len(rest), _MENTIONS_THAT_NOTIFY)
    )
    return tuple(
        Screen(f"{phase_name(roster, view)} · " + roster.say("You too, {players}!", players=each))
        for each in groups
    )
