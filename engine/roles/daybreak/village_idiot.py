from engine.night.facts import Fact
from engine.night.night import Night
from engine.night.questions import Ask, one
from engine.night.steps import Step, Turn
from engine.places import Player
from engine.role import Role
from engine.teams import VILLAGE

_DIRECTIONS = ("left", "right")


def _shift(night: Night, me: Player) -> Turn:
    ring = night.others(me)
    if len(ring) > 1:
        for direction in (yield Ask("village_idiot", one(_DIRECTIONS))):
            night.rotate(me, ring if direction == "left" else ring[::-1], direction)


VILLAGE_IDIOT = Role(
    "village_idiot",
    VILLAGE,
    (
        Step(
            72,
            _shift,
            asks=("village_idiot",),
            extra_answers=_DIRECTIONS,
            changes=Fact.PLAYERS_CARDS,
        ),
    ),
    moves_players_cards=True,
)
