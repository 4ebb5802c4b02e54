from engine.places import Player
from engine.role import Role
from engine.roles.base.werewolf import WEREWOLF
from engine.verdict.ballot import Ballot


def _turn(ballot: Ballot, me: Player) -> Role | None:
    voters = (voter for voter, target in ballot.votes.items() if target == me)
    return WEREWOLF if any(ballot.roles[voter].wolf for voter in voters) else None


CURSED = Role("cursed", scores_as=_turn)
