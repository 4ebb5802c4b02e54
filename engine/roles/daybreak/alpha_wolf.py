from engine.night.actions import Looked, Met
from engine.night.night import Night
from engine.night.questions import Ask, one
from engine.night.steps import Step, Turn
from engine.places import Player
from engine.role import Role
from engine.roles.base.werewolf import PACK, WEREWOLF
from engine.teams import WEREWOLVES


def _turn_a_player(night: Night, me: Player) -> Turn:
    # A copy has not met the pack yet: the only wolf she knows is the one she looked at.
    known = {
        place
        for action in night.actions
        if action.by == me and isinstance(action, Met | Looked)
        for place in action.at
    }
    victims = tuple(player for player in night.others(me) if player not in known)
    for victim in (yield Ask("alpha_wolf", one(victims), optional=False)):
        night.swap(me, night.center[-1], victim)


ALPHA_WOLF = Role(
    "alpha_wolf",
    WEREWOLVES,
    (PACK, Step(22, _turn_a_player, asks=("alpha_wolf",))),
    monster=True,
    moves_players_cards=True,
    extra_center=WEREWOLF.id,
)
