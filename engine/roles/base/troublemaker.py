from engine.night.facts import Fact
from engine.night.night import Night
from engine.night.questions import Ask, two
from engine.night.steps import Step, Turn
from engine.places import Player
from engine.role import Role
from engine.teams import VILLAGE


def _swap_two(night: Night, me: Player) -> Turn:
    if pair := (yield Ask("troublemaker", two(night.others(me)))):
        night.swap(me, *pair)


TROUBLEMAKER = Role(
    "troublemaker",
    VILLAGE,
    (Step(70, _swap_two, asks=("troublemaker",), changes=Fact.PLAYERS_CARDS),),
    key="T",
    moves_players_cards=True,
)
