from engine.night.night import Night
from engine.night.questions import Ask, one
from engine.night.steps import Step, Turn
from engine.places import Player
from engine.role import Role
from engine.teams import VILLAGE


def _shield(night: Night, me: Player) -> Turn:
    for player in (yield Ask("sentinel", one(night.others(me)))):
        night.shield(me, player)


SENTINEL = Role("sentinel", VILLAGE, (Step(0, _shield, asks=("sentinel",), announces=True),))
