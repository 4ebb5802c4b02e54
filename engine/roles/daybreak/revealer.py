from engine.night.facts import Fact
from engine.night.night import Night
from engine.night.questions import Ask, one
from engine.night.steps import Copy, Step, Turn
from engine.places import Player
from engine.role import Role
from engine.roles.base.tanner import TANNER
from engine.teams import VILLAGE


def _reveal(night: Night, me: Player) -> Turn:
    for player in (yield Ask("revealer", one(night.others(me)))):
        face = night.look(me, player)
        if not face.monster and face.id != TANNER.id:
            night.reveal(me, player)


REVEALER = Role(
    "revealer",
    VILLAGE,
    (
        Step(
            100,
            _reveal,
            asks=("revealer",),
            reads=Fact.PLAYERS_CARDS,
            announces=True,
            copy=Copy.AFTER_ORIGINAL,
        ),
    ),
)
