from engine.places import Player
from engine.role import Role
from engine.roles.base.werewolf import WEREWOLF, is_wolf
from engine.teams import VILLAGE
from engine.verdict.abilities import Becomes
from engine.verdict.ballot import Ballot


def _turn(ballot: Ballot, me: Player) -> Role | None:
    return WEREWOLF if any(is_wolf(ballot.roles[p]) for p in ballot.voters_for(me)) else None


CURSED = Role("cursed", VILLAGE, (Becomes(_turn),))
