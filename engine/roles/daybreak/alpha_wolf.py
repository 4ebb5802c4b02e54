from engine.night.night import Night
from engine.night.questions import Ask, one
from engine.places import Player
from engine.role import Role, Team, Turn, Wake
from engine.roles.base.werewolf import PACK, WEREWOLF


def _bite(night: Night, me: Player) -> Turn:
    # A copy has not met the pack yet: the only wolf she knows is the one she looked at.
    known = {
        place
        for action in night.actions
        if action.by == me and action.kind in ("meet", "look")
        for place in action.at
    }
    victims = tuple(player for player in night.others(me) if player not in known)
    for victim in (yield Ask("alpha_wolf", one(victims), optional=False)):
        night.swap(me, night.center[-1], victim)


ALPHA_WOLF = Role(
    "alpha_wolf",
    Team.WEREWOLVES,
    (PACK, Wake(22, _bite, asks=1)),
    wolf=True,
    moves_players_cards=True,
    extra_center=WEREWOLF.id,
)
