from engine.night.night import Night
from engine.places import Player
from engine.role import Copy, Role, Wake


def _sense(night: Night, me: Player) -> None:
    active = {action.by for action in night.actions if action.kind in ("look", "move")} - {me}
    night.meet(me, tuple(p for p in night.seats if p in active), "active", foregone=False)


AURA_SEER = Role("aura_seer", wakes=(Wake(74, _sense, copy=Copy.AFTER_ORIGINAL),))
