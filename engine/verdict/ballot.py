"""The vote while it is being settled. Each stage takes one and gives the next."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple, TypeVar

from engine.night.night import Night
from engine.places import Places, Player
from engine.role import Ability, Role
from engine.teams import Team
from engine.verdict.causes import Cause, Ruling

A = TypeVar("A", bound=Ability)


def tally_of(votes: Mapping[Player, Player], doubled: Places) -> Counter[Player]:
    """How many votes each player got. The vote of a player in `doubled` counts as two."""
    tally = Counter(votes.values())
    if doubled:
        tally.update(votes[voter] for voter in doubled if voter in votes)
    return tally


def players_scoring_as(roles: Mapping[Player, Role], *wanted: str) -> Places:
    return tuple(player for player, role in roles.items() if role.id in wanted)


def teams_of_monsters(roles: Iterable[Role]) -> set[Team]:
    return {role.team for role in roles if role.monster}


class Protector(NamedTuple):
    player: Player
    role: str
    """Whose power it was. The player may score as something else, by a mark."""


class Ballot(NamedTuple):
    night: Night
    roles: Mapping[Player, Role]
    """What each player scores as, in seat order."""
    choices: Mapping[Player, Player]
    """Whom each player pointed at."""
    protections: Mapping[Player, Player] = {}
    """The choices that count as no vote, such as the Bodyguard's."""
    guarded: frozenset[Player] = frozenset()
    """Who cannot die by votes or by a shot."""
    set_aside: frozenset[Player] = frozenset()
    """Who cannot die by votes."""
    spared: frozenset[Player] = frozenset()
    """Who would have died, had they not been guarded or set aside."""
    dead: Places = ()
    """In the order in which they died."""
    shot_by: Mapping[Player, Player] = {}
    ending: str = ""
    winners: frozenset[Player] = frozenset()

    # These go into the `Verdict`, which explains them.
    protectors: Mapping[Player, Protector] = {}
    teams: Mapping[Player, Team] = {}
    epic_battle: bool = False
    runners_up: Places = ()
    doubled: Places = ()
    died_of: Mapping[Player, Cause] = {}
    rulings: tuple[Ruling, ...] = ()

    @property
    def votes(self) -> Mapping[Player, Player]:
        if not self.protections:
            return self.choices
        return {p: target for p, target in self.choices.items() if p not in self.protections}

    @property
    def tally(self) -> Counter[Player]:
        return tally_of(self.votes, self.doubled)

    def ruled(self, results: Iterable[tuple[Player, bool, Cause]]) -> "Ballot":
        """With each of these players having won or not, whatever held before."""
        winners, rulings = set(self.winners), list(self.rulings)
        for player, won, cause in results:
            rulings.append(Ruling(player, cause))
            if won:
                winners.add(player)
            else:
                winners.discard(player)
        return self._replace(winners=frozenset(winners), rulings=tuple(rulings))

    def team_of(self, player: Player) -> Team:
        return self.teams.get(player) or self.roles[player].team

    def target_of(self, player: Player) -> Places:
        return (self.choices[player],) if player in self.choices else ()

    def voters_for(self, player: Player) -> Places:
        return tuple(voter for voter, target in self.votes.items() if target == player)

    def scoring_as(self, role: str) -> Places:
        return players_scoring_as(self.roles, role)

    def died(self, role: str) -> bool:
        return any(player in self.dead for player in self.scoring_as(role))

    def dead_among(self, players: Iterable[Player]) -> Places:
        return tuple(player for player in players if player in self.dead)

    def having(self, kind: type[A]) -> Iterator[tuple[Player, A]]:
        return (
            (player, ability)
            for player, role in self.roles.items()
            for ability in role.abilities
            if isinstance(ability, kind)
        )

    def monster_teams(self, among: Places | None = None) -> set[Team]:
        """The teams with a monster among these players, or among all."""
        players = self.roles if among is None else among
        return teams_of_monsters(self.roles[player] for player in players)
