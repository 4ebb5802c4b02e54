from engine.night.facts import Fact
from engine.night.marks import Mark
from engine.night.night import Night
from engine.night.questions import Ask, one
from engine.night.steps import Copy, Step, Turn
from engine.places import Player
from engine.role import Role
from engine.teams import VILLAGE

CLARITY = Mark("clarity")


def _bless(night: Night, me: Player) -> Turn:
    for player in (me, *(yield Ask("priest", one(night.all_but(me))))):
        night.mark(me, player, CLARITY)


PRIEST = Role(
    "priest",
    VILLAGE,
    (Step(-20, _bless, asks=("priest",), changes=Fact.MARKS, copy=Copy.AFTER_ORIGINAL),),
)
