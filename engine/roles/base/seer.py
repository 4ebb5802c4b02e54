from engine.night.night import Night
from engine.night.questions import Ask, one, two
from engine.places import Player
from engine.role import Role, Turn, Wake


def _look(night: Night, me: Player) -> Turn:
    for place in (yield Ask("seer", one(night.others(me)) + two(night.center))):
        night.look(me, place)


SEER = Role("seer", wakes=(Wake(50, _look, asks=1),), key="S")
