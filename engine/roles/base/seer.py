from engine.night.facts import Fact
from engine.night.night import Night
from engine.night.questions import Ask, one, two
from engine.night.steps import Step, Turn
from engine.places import Player
from engine.role import Role
from engine.teams import VILLAGE


def _look(night: Night, me: Player) -> Turn:
    for place in (yield Ask("seer", one(night.others(me)) + two(night.center))):
        night.look(me, place)


SEER = Role("seer", VILLAGE, (Step(50, _look, asks=("seer",), reads=Fact.CARDS),), key="S")
