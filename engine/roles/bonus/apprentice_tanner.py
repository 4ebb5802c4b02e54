from engine.night.night import Night
from engine.places import Player
from engine.role import Copy, Role, Team, Wake
from engine.roles.base.tanner import TANNER


def _find_the_tanner(night: Night, me: Player) -> None:
    night.meet(me, night.others_acting(me, lambda role: role is TANNER), "tanners")


APPRENTICE_TANNER = Role(
    "apprentice_tanner",
    Team.NONE,
    (Wake(32, _find_the_tanner, copy=Copy.AFTER_ORIGINAL),),
    scores_as=lambda ballot, me: None if TANNER in ballot.roles.values() else TANNER,
    wins=lambda ballot, me: ballot.tanner_died,
)
