from engine.night.facts import Fact
from engine.night.night import Night
from engine.night.questions import Ask, one
from engine.night.steps import Step, Turn
from engine.places import Player
from engine.role import Role
from engine.teams import VILLAGE


def _rob(night: Night, me: Player) -> Turn:
    if me not in night.shielded:
        for victim in (yield Ask("robber", one(night.others(me)))):
            night.swap(me, me, victim)
            night.look(me, me)


ROBBER = Role(
    "robber",
    VILLAGE,
    (Step(60, _rob, asks=("robber",), reads=Fact.PLAYERS_CARDS, changes=Fact.PLAYERS_CARDS),),
    key="R",
    moves_players_cards=True,
)
