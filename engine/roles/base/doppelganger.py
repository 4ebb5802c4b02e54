from engine.night.facts import Fact
from engine.night.night import Night
from engine.night.questions import Ask, one
from engine.night.steps import Step, Turn
from engine.places import Player
from engine.role import Role
from engine.teams import VILLAGE


def _copy(night: Night, me: Player) -> Turn:
    for model in (yield Ask("doppelganger", one(night.others(me)), optional=False)):
        role = night.look(me, model)
        if not role.copies:
            night.copy(me, role)
        elif role.copies_as_dealt:
            night.mirror(me, model)


# The copy announces: whether a wolf is alone depends on it.
DOPPELGANGER = Role(
    "doppelganger",
    VILLAGE,
    (
        Step(
            10,
            _copy,
            asks=("doppelganger",),
            reads=Fact.PLAYERS_CARDS,
            changes=Fact.ROLES,
            announces=True,
        ),
    ),
    copies=True,
    key="D",
)
