"""What a vote would come to in the likeliest worlds, by the engine's own verdict."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping
from functools import cache
from heapq import nlargest

from engine.computer.tonight import is_bystander
from engine.computer.worlds import World
from engine.night.steps import Step
from engine.places import Places, Player
from engine.role import Role
from engine.rulesets.ruleset import Ruleset
from engine.teams import NO_TEAM
from engine.verdict.abilities import Guards

Votes = Mapping[Player, Player]

MOST_ENDINGS = 8
"""How many a computer weighs for a decision of its own."""
NEGLIGIBLE = 30
"""An ending is dropped if the likeliest is this many times as likely."""
LIKELY = 0.5


class Ending:
    """Stands for all the worlds in which the same players have the same stake in the vote."""

    def __init__(self, rules: Ruleset, world: World, weight: float) -> None:
        self.weight = weight
        self._rules, self._night = rules, world.night
        self.roles = world.roles
        self.monsters = frozenset(p for p, role in self.roles.items() if role.monster)
        self.loners = frozenset(p for p, role in self.roles.items() if is_bystander(role))
        """Who is on no team, and wins by who else lives or dies."""
        self.doubled: Places = ()
        """Whose vote counts as two."""
        if world.night.omens:
            verdict = rules.settle(world.night, {})
            overruled = {player for player, cause in verdict.rulings if cause.kind in rules.sides}
            self.loners |= {
                p for p, team in verdict.teams.items() if team == NO_TEAM.id
            } - overruled
            self.doubled = verdict.doubled
        innocents = frozenset(p for p, role in self.roles.items() if role.innocent)
        self.village = innocents - self.loners
        self.guards = frozenset(p for p in self.village if self.roles[p].having(Guards))
        at_dusk = frozenset(p for p, role in world.night.acting.items() if role.monster)
        # A rebel of the village has been swapped without knowing it, and spares their old allies.
        self.rebels = {
            player: at_dusk if player in self.village else self._allies(player)
            for player in self.roles
            if player in world.rebels
        }
        """Who will not vote as the village agrees, each with those whom they would spare."""
        self._winners: dict[Hashable, frozenset[Player]] = {}

    def _allies(self, player: Player) -> frozenset[Player]:
        team = self.roles[player].team
        return frozenset(other for other in self.monsters if self.roles[other].team is team)

    def teammates(self, player: Player) -> list[Player]:
        team = self.roles[player].team
        return [p for p, role in self.roles.items() if role.team is team and p not in self.loners]

    def likely_votes(self, agreed: Votes) -> dict[Player, Player]:
        """The village keeps its word, and each rebel piles on to the likeliest victim."""
        kept = {p: to for p, to in agreed.items() if p not in self.rebels and p not in self.guards}
        tally = Counter(kept.values())
        victims = sorted(self.roles, key=tally.__getitem__, reverse=True)
        for rebel, spared in self.rebels.items():
            if victim := next((p for p in victims if p != rebel and p not in spared), None):
                kept[rebel] = victim
        return kept

    def winners(self, votes: Votes) -> frozenset[Player]:
        key = frozenset(votes.items())
        if key not in self._winners:
            self._winners[key] = self._rules.winners(self._night, votes)
        return self._winners[key]


def endings_of(rules: Ruleset, worlds: Iterable[World], most: int = MOST_ENDINGS) -> list[Ending]:
    """The likeliest, with weights that add up to 1."""
    weights: dict[Hashable, float] = {}
    examples: dict[Hashable, World] = {}
    for world in worlds:
        stakes = tuple(map(_stake, world.roles.values()))
        key = stakes, tuple(world.night.marks.values()), world.rebels
        weights[key] = weights.get(key, 0) + world.weight
        examples.setdefault(key, world)
    likeliest = nlargest(most, weights, key=weights.__getitem__)
    likeliest = [key for key in likeliest if weights[key] > weights[likeliest[0]] / NEGLIGIBLE]
    total = sum(weights[key] for key in likeliest)
    return [Ending(rules, examples[key], weights[key] / total) for key in likeliest]


def chance_of(endings: Iterable[Ending], holds: Callable[[Ending], bool]) -> float:
    return sum(ending.weight for ending in endings if holds(ending))


def chance_of_village(me: Player, endings: list[Ending]) -> float:
    return chance_of(endings, lambda ending: me in ending.village)


def wins_if_all_live(me: Player, endings: list[Ending]) -> float:
    return chance_of(endings, lambda ending: me in ending.winners({}))


def wins_if_killed(me: Player, victim: Player, endings: list[Ending]) -> float:
    """A player's chance to win if everybody else votes for the victim, who may be that player."""
    votes = {player: victim for player in endings[0].roles if player != victim}
    return chance_of(endings, lambda ending: me in ending.winners(votes))


@cache
def _stake(role: Role) -> Role | None:
    """None for the village's roles that play no part in the verdict, which are all alike here."""
    plain = role.innocent and all(isinstance(ability, Step) for ability in role.abilities)
    return None if plain else role
