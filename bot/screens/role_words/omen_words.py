"""The shape of what an expansion says of its omens. Each has them in its package's `omens.py`."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from bot.locales import Words
from engine.night.actions import NightAction
from engine.omens import Omen
from engine.places import Places, Player


class OmenAudience(NamedTuple):
    """The table that an omen is told to. All of it is public."""

    say: Words
    name: Callable[[Player], str]
    seats: Places
    commitment: str

    def names(self, players: Places) -> str:
        return self.say.listing(map(self.name, players))


class OmenLine(NamedTuple):
    text: str
    by_seat: bool = False
    """It makes sense only to those who know the seats' numbers."""
    pressing: bool = False
    """It changes the day, the vote or who wins, and so is shown before the others."""
    decisive: bool = False
    """It sets aside how every card wins, and so is shown first of all."""
    spent: bool = False
    """It ran its course in the night, and so is not shown during the vote."""
    concerns: Places = ()
    """Whose cards repeat it by day, since it bears on them whatever their roles."""


class OmenWords(NamedTuple):
    emoji: str
    line: Callable[[OmenAudience, Omen], OmenLine | None]
    """None where there is nothing to tell."""
    lead_in: str = ""
    """On a player's card, it sets apart what they did and saw once the omen was announced."""
    in_hindsight: Callable[[Omen, Sequence[NightAction]], str] = lambda omen, later: ""
    """What a replay adds to the announcement, given the rest of the night."""
