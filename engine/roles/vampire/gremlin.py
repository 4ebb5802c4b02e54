from engine.night.facts import Fact
from engine.night.night import Night
from engine.night.questions import Ask, two
from engine.night.steps import Copy, Step, Turn
from engine.places import Player
from engine.role import Role
from engine.teams import VILLAGE


def _meddle(night: Night, me: Player) -> Turn:
    cards = two(night.unshielded(night.seats))
    if pair := (yield Ask("gremlin", cards, bars=(night.shields(),))):
        night.swap(me, *pair)
    elif pair := (yield Ask("gremlin_marks", two(night.seats))):
        night.swap_marks(me, *pair)


GREMLIN = Role(
    "gremlin",
    VILLAGE,
    (
        Step(
            76,
            _meddle,
            asks=("gremlin", "gremlin_marks"),
            changes=Fact.PLAYERS_CARDS | Fact.MARKS,
            copy=Copy.AFTER_ORIGINAL,
        ),
    ),
    moves_players_cards=True,
)
