from engine.night.night import Night
from engine.night.questions import Ask, one
from engine.places import Player
from engine.role import Role, Turn, Wake


def _look(night: Night, me: Player) -> Turn:
    for place in (yield Ask("apprentice_seer", one(night.center))):
        night.look(me, place)


APPRENTICE_SEER = Role("apprentice_seer", wakes=(Wake(52, _look, asks=1),))
