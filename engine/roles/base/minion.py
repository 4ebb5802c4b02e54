from engine.night.facts import Fact
from engine.night.night import Night
from engine.night.steps import Step
from engine.places import Player
from engine.role import Role
from engine.roles.base.werewolf import is_wolf
from engine.teams import WEREWOLVES


def _see_the_wolves(night: Night, me: Player) -> None:
    night.meet(me, night.others_acting(me, is_wolf), "masters")


MINION = Role(
    "minion",
    WEREWOLVES,
    (Step(30, _see_the_wolves, shows=("masters",), reads=Fact.ROLES),),
    key="N",
)
