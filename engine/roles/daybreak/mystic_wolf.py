from engine.night.night import Night
from engine.night.questions import Ask, one
from engine.places import Player
from engine.role import Role, Team, Turn, Wake
from engine.roles.base.werewolf import PACK


def _look(night: Night, me: Player) -> Turn:
    for player in (yield Ask("mystic_wolf", one(night.others(me)))):
        night.look(me, player)


MYSTIC_WOLF = Role("mystic_wolf", Team.WEREWOLVES, (PACK, Wake(24, _look, asks=1)), wolf=True)
