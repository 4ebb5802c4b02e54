from engine.night.facts import Fact
from engine.night.night import Night
from engine.night.steps import Copy, Step
from engine.places import Player
from engine.role import Role
from engine.teams import VILLAGE


def _meet(night: Night, me: Player) -> None:
    night.meet(me, night.others_awake(me, lambda role: role.id == "mason"), "masons")


MASON = Role(
    "mason",
    VILLAGE,
    (Step(40, _meet, shows=("masons",), reads=Fact.ROLES, copy=Copy.WITH_ORIGINAL),),
    key="M",
    in_box=2,
    all_or_none=True,
)
