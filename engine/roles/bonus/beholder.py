from engine.night.night import Night
from engine.places import Player
from engine.role import Copy, Role, Wake
from engine.roles.base.seer import SEER
from engine.roles.daybreak.apprentice_seer import APPRENTICE_SEER


def _behold(night: Night, me: Player) -> None:
    seers = tuple(p for p in night.seats if night.dealt[p] in (SEER, APPRENTICE_SEER))
    night.meet(me, seers, "seers")
    for seer in night.unshielded(seers):
        night.look(me, seer)


BEHOLDER = Role("beholder", wakes=(Wake(98, _behold, copy=Copy.AFTER_ORIGINAL),))
