from engine.night.night import Night
from engine.places import Player
from engine.role import Role, Team, Wake


def _see_the_wolves(night: Night, me: Player) -> None:
    night.meet(me, night.others_acting(me, lambda role: role.wolf), "masters")


MINION = Role("minion", Team.WEREWOLVES, (Wake(30, _see_the_wolves),), key="N")
