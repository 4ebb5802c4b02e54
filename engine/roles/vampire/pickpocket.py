from engine.night.facts import Fact
from engine.night.night import Night
from engine.night.questions import Ask, one
from engine.night.steps import Copy, Step, Turn
from engine.places import Player
from engine.role import Role
from engine.teams import VILLAGE


def _pick_a_pocket(night: Night, me: Player) -> Turn:
    for victim in (yield Ask("pickpocket", one(night.all_but(me)))):
        night.swap_marks(me, me, victim)
        night.look_at_mark(me, me)


PICKPOCKET = Role(
    "pickpocket",
    VILLAGE,
    (
        Step(
            66,
            _pick_a_pocket,
            asks=("pickpocket",),
            reads=Fact.MARKS,
            changes=Fact.MARKS,
            copy=Copy.AFTER_ORIGINAL,
        ),
    ),
)
