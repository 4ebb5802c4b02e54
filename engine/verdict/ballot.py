"""What a role sees of the vote when it plays a part in it."""

from collections.abc import Mapping
from typing import NamedTuple

from engine.places import Places, Player
from engine.role import Role, Team


class Ballot(NamedTuple):
    roles: Mapping[Player, Role]
    """What each player scores as, in seat order."""
    votes: Mapping[Player, Player]
    dead: Places = ()
    """Empty until the deaths are settled."""

    def target_of(self, player: Player) -> Places:
        return (self.votes[player],) if player in self.votes else ()

    @property
    def tanner_died(self) -> bool:
        return any(self.roles[player].team is Team.TANNER for player in self.dead)
