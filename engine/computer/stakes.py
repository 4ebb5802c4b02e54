"""What each death would mean to a player, by the engine's own verdict."""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from heapq import nlargest
from typing import NamedTuple

from engine.computer.worlds import World
from engine.night.night import Night
from engine.places import Places, Player
from engine.role import Role
from engine.rulesets.ruleset import Ruleset
from engine.settings import Settings
from engine.verdict.abilities import Guards
from engine.verdict.ballot import Ballot
from engine.verdict.stages import FATAL_VOTES

MOST_TABLES = 24
"""How many of the likeliest endings of the night are put to the verdict."""


class Stakes(NamedTuple):
    """Chances, as one player sees them."""

    wins_if_condemned: dict[Player, float]
    """That they win if the vote falls on each player, themselves included."""
    wins_in_peace: float
    wolf: dict[Player, float]
    in_village: float
    guards: float
    """That their vote protects its target."""


def stakes_of(rules: Ruleset, me: Player, seats: Places, worlds: Iterable[World]) -> Stakes:
    tables: defaultdict[tuple[Role, ...], float] = defaultdict(float)
    for world in worlds:
        tables[tuple(map(world.night.counts_as, seats))] += world.weight
    wins, wolf = dict.fromkeys(seats, 0.0), dict.fromkeys(seats, 0.0)
    peace = in_village = guards = 0.0
    likeliest = nlargest(MOST_TABLES, tables, key=tables.__getitem__)
    total = sum(tables[table] for table in likeliest)
    for table in likeliest:
        weight = tables[table] / total
        roles = dict(zip(seats, table, strict=True))
        mine = roles[me]
        outcomes = outcomes_for(
            rules, mine.id, tuple(sorted(r.id for p, r in roles.items() if p != me))
        )
        for player, role in roles.items():
            wins[player] += weight * (outcomes.mine if player == me else outcomes.others[role.id])
            wolf[player] += weight * role.monster
        peace += weight * outcomes.peace
        in_village += weight * mine.innocent
        guards += weight * outcomes.guards
    return Stakes(wins, peace, wolf, in_village, guards)


class Outcomes(NamedTuple):
    """Whether a player wins, by whom the vote falls on."""

    mine: bool
    others: dict[str, bool]
    peace: bool
    guards: bool


@lru_cache(maxsize=4096)
def outcomes_for(rules: Ruleset, mine: str, others: tuple[str, ...]) -> Outcomes:
    roles = {str(seat): rules.roles[card] for seat, card in enumerate((mine, *others))}
    me, neighbor, *_ = seats = tuple(roles)
    night = Night(seats, roles, Settings())

    def guards(voter: Player, target: Player) -> bool:
        ballot = Ballot(night, roles, {voter: target})
        return any(target in each.whom(ballot, voter) for each in roles[voter].having(Guards))

    def wins_if_condemned(target: Player) -> bool:
        voters = [voter for voter in seats if voter != target and not guards(voter, target)]
        voters.sort(key=lambda voter: roles[voter].team is not roles[me].team)
        return me in rules.settle(night, dict.fromkeys(voters[:FATAL_VOTES], target)).winners

    return Outcomes(
        mine=wins_if_condemned(me),
        others={roles[seat].id: wins_if_condemned(seat) for seat in seats[1:]},
        peace=me in rules.settle(night, {}).winners,
        guards=guards(me, neighbor),
    )
