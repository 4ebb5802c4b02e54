from engine.night.facts import Fact
from engine.night.night import Night
from engine.night.steps import Copy, Step
from engine.places import Player
from engine.role import Role
from engine.teams import VILLAGE


def _check(night: Night, me: Player) -> None:
    if me not in night.shielded:
        night.look(me, me)


INSOMNIAC = Role(
    "insomniac",
    VILLAGE,
    (Step(90, _check, reads=Fact.PLAYERS_CARDS, copy=Copy.AFTER_ORIGINAL),),
    key="I",
    needs_moving_cards=True,
)
