from engine.night.night import Night
from engine.places import Player
from engine.role import Copy, Role, Team, Wake
from engine.roles.base.werewolf import PACK


def _attend(night: Night, me: Player) -> None:
    wolves = night.others_acting(me, lambda role: PACK in role.wakes)
    night.meet(me, wolves, "woken_wolves")
    for wolf in night.unshielded(wolves):
        night.look(me, wolf)


SQUIRE = Role("squire", Team.WEREWOLVES, (Wake(92, _attend, copy=Copy.AFTER_ORIGINAL),))
