from engine.night.facts import Fact
from engine.night.night import Night
from engine.night.steps import Copy, Step
from engine.places import Places, Player
from engine.role import Role
from engine.roles.base.werewolf import is_wolf
from engine.teams import WEREWOLVES


def attend(night: Night, me: Player, players: Places, shown_as: str) -> None:
    """Learn who they are, and look at their cards."""
    night.meet(me, players, shown_as)
    for player in night.unshielded(players):
        night.look(me, player)


def _attend_the_wolves(night: Night, me: Player) -> None:
    attend(night, me, night.others_acting(me, is_wolf), "masters")


SQUIRE = Role(
    "squire",
    WEREWOLVES,
    (
        Step(
            92,
            _attend_the_wolves,
            shows=("masters",),
            reads=Fact.ROLES | Fact.PLAYERS_CARDS,
            copy=Copy.AFTER_ORIGINAL,
        ),
    ),
)
