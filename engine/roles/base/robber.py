from engine.night.night import Night
from engine.night.questions import Ask, one
from engine.places import Player
from engine.role import Role, Turn, Wake


def _rob(night: Night, me: Player) -> Turn:
    if me not in night.shielded:
        for victim in (yield Ask("robber", one(night.others(me)))):
            night.swap(me, me, victim)
            night.look(me, me)


ROBBER = Role("robber", wakes=(Wake(60, _rob, asks=1),), key="R", moves_players_cards=True)
