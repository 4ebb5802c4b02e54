from engine.night.facts import Fact
from engine.night.night import Night
from engine.night.questions import Ask, Bar, one
from engine.night.steps import Copy, Step, Turn
from engine.places import Player
from engine.refusals import Reason
from engine.role import Role
from engine.teams import VILLAGE


def _take_aim(night: Night, me: Player) -> Turn:
    seen = yield Ask("marksman", one(night.others(me)))
    for player in seen:
        night.look(me, player)
    bars = (Bar(Reason.ALREADY_SEEN, seen),)
    for player in (yield Ask("marksman_mark", one(night.all_but(me, *seen)), bars=bars)):
        night.look_at_mark(me, player)


MARKSMAN = Role(
    "marksman",
    VILLAGE,
    (
        Step(
            56,
            _take_aim,
            asks=("marksman", "marksman_mark"),
            needs=Fact.PLAYERS_CARDS,
            reads=Fact.MARKS,
            copy=Copy.AFTER_ORIGINAL,
        ),
    ),
)
