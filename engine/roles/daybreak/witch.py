from engine.night.facts import Fact
from engine.night.night import Night
from engine.night.questions import Ask, one
from engine.night.steps import Step, Turn
from engine.places import Player
from engine.role import Role
from engine.teams import VILLAGE


def _bewitch(night: Night, me: Player) -> Turn:
    for place in (yield Ask("witch", one(night.center), binds=True)):
        night.look(me, place)
        players = one(night.unshielded(night.seats))
        for player in (yield Ask("witch_swap", players, optional=False, bars=(night.shields(),))):
            night.swap(me, place, player)


WITCH = Role(
    "witch",
    VILLAGE,
    (
        Step(
            62, _bewitch, asks=("witch", "witch_swap"), needs=Fact.CENTER_CARDS, changes=Fact.CARDS
        ),
    ),
    moves_players_cards=True,
)
