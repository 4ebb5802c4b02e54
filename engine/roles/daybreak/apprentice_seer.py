from engine.night.facts import Fact
from engine.night.night import Night
from engine.night.questions import Ask, one
from engine.night.steps import Step, Turn
from engine.places import Player
from engine.role import Role
from engine.teams import VILLAGE


def _look(night: Night, me: Player) -> Turn:
    for place in (yield Ask("apprentice_seer", one(night.center))):
        night.look(me, place)


APPRENTICE_SEER = Role(
    "apprentice_seer",
    VILLAGE,
    (Step(52, _look, asks=("apprentice_seer",), reads=Fact.CENTER_CARDS),),
)
