from engine.night.night import Night
from engine.night.questions import Ask, one
from engine.places import Player
from engine.role import Role, Turn, Wake


def _shield(night: Night, me: Player) -> Turn:
    for player in (yield Ask("sentinel", one(night.others(me)))):
        night.shield(me, player)


SENTINEL = Role("sentinel", wakes=(Wake(0, _shield, asks=1, announces=True),))
