from engine.night.night import Night
from engine.night.questions import Ask, one
from engine.places import Player
from engine.role import Copy, Role, Turn, Wake
from engine.roles.base.tanner import TANNER


def _reveal(night: Night, me: Player) -> Turn:
    for player in (yield Ask("revealer", one(night.others(me)))):
        face = night.look(me, player)
        if not face.wolf and face is not TANNER:
            night.reveal(me, player)


REVEALER = Role(
    "revealer", wakes=(Wake(100, _reveal, asks=1, announces=True, copy=Copy.AFTER_ORIGINAL),)
)
