"""How the village should vote, from public facts alone, so that every computer finds the same."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from engine.computer.endings import Ending, Votes, chance_of, endings_of
from engine.computer.hearing import Hearing
from engine.computer.intentions import Motion, next_seat
from engine.computer.worlds import public_worlds, suspicion_in
from engine.places import Places, Player
from engine.verdict.ballot import tally_of

ENDINGS_FOR_THE_PLAN = 16
SUSPECTS = 3
"""Only so many of the most suspected players are thought of as the ones to die."""
SIMPLICITY = 0.01
"""A split vote must win this much more often than a plain one."""


class Plan(NamedTuple):
    condemned: Places
    """One player, two who are to tie, or nobody."""
    votes: Votes
    suspicion: Mapping[Player, float]


@lru_cache(maxsize=128)
def plan_of(
    hearing: Hearing, promised: tuple[tuple[Player, Player], ...], motions: tuple[Motion, ...]
) -> Plan:
    """`promised` holds the votes that people have named. Any other person may vote any way."""
    seats, worlds = hearing.lineup.players, public_worlds(hearing)
    endings = endings_of(hearing.lineup.rules, worlds, ENDINGS_FOR_THE_PLAN)
    suspicion = suspicion_in(worlds)
    ranked = sorted(seats, key=suspicion.__getitem__, reverse=True)
    fixed = dict(promised)
    unknown = [person for person in hearing.people if person not in fixed]

    def worth(plan: Plan) -> float:
        wins = 0.0
        for number, ending in enumerate(endings):
            votes = dict(plan.votes)
            # People who have named no vote are taken to pick the two chief suspects by turns.
            if plan.condemned:
                for count, person in enumerate(unknown, number):
                    votes[person] = [other for other in ranked if other != person][count % 2]
            winners = ending.village.intersection(ending.winners(ending.likely_votes(votes)))
            wins += ending.weight * len(winners) / max(1, len(ending.village))
        wins += sum(each.weight for each in motions if each.is_met_by(plan.condemned))
        return wins - SIMPLICITY if len(plan.condemned) > 1 else wins

    options = _options(seats, ranked, endings, fixed, hearing.people)
    return max((Plan(dead, {**votes, **fixed}, suspicion) for dead, votes in options), key=worth)


def _options(
    seats: Places, ranked: list[Player], endings: list[Ending], fixed: Votes, people: Places
) -> Iterator[tuple[Places, Votes]]:
    for suspect in ranked[:SUSPECTS]:
        second = next(player for player in ranked if player != suspect)
        yield (suspect,), dict.fromkeys(seats, suspect) | {suspect: second}
    if any(not ending.monsters for ending in endings):
        yield (), {player: next_seat(seats, player) for player in seats}
    if len(seats) > SUSPECTS:
        for pair in combinations(ranked[:SUSPECTS], 2):
            yield pair, _tie(pair, ranked, endings, fixed, people)


def _tie(
    pair: Places, ranked: list[Player], endings: list[Ending], fixed: Votes, people: Places
) -> Votes:
    """Both die in a tie. Whoever might shield one of the two is given the other to vote for."""
    first, second = pair

    def shields(voter: Player, suspect: Player) -> float:
        return chance_of(endings, lambda ending: suspect in ending.rebels.get(voter, ()))

    votes, doubled = {first: second, second: first, **fixed}, endings[0].doubled
    free = [player for player in ranked if player not in votes]
    # The doubled votes are placed first, so that the single ones can even them out.
    for voter in [player for player in free if player in doubled]:
        votes[voter] = second if _lead(votes, pair, doubled) > 0 else first
        free.remove(voter)
    free.sort(key=lambda voter: shields(voter, first) - shields(voter, second))
    while free:
        lead = _lead(votes, pair, doubled)
        if lead == 0 and len(free) == 1:
            spare = free.pop()
            # The odd vote goes to a computer if it can: a person would feel accused.
            others = [player for player in reversed(ranked) if player not in (spare, *pair)]
            votes[spare] = min(others, key=lambda player: player in people)
        elif lead > 0:
            votes[free.pop()] = second
        else:
            votes[free.pop(0)] = first
    return votes


def _lead(votes: Votes, pair: Places, doubled: Places) -> int:
    """How many more votes the first of the pair has than the second."""
    tally = tally_of(votes, doubled)
    return tally[pair[0]] - tally[pair[1]]
