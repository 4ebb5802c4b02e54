"""Whom a computer votes for, and why."""

from collections import Counter
from collections.abc import Mapping
from functools import lru_cache
from heapq import nlargest
from math import inf
from typing import NamedTuple

from engine.computer.characters import character_of
from engine.computer.endings import (
    LIKELY,
    Ending,
    chance_of,
    chance_of_village,
    endings_of,
    wins_if_all_live,
    wins_if_killed,
)
from engine.computer.hearing import Hearing, hearing_of
from engine.computer.intentions import motions_in, promises_in, standing_intention
from engine.computer.notes import Memory
from engine.computer.plan import Plan, plan_of
from engine.computer.tonight import tonight_of
from engine.computer.worlds import suspicion_in, worlds_for
from engine.game.commands import Motive, Vote
from engine.game.view import View
from engine.places import Places, Player

ENDINGS_FOR_A_WISH = 3
"""A player on no team tries the death of each other player in only so many endings."""
KEEPING_TO_THE_PLAN = 4
"""A split village is outvoted, so it leaves the plan only for a bet this much better."""
# What a vote is worth besides its chance to win. These decide between votes that win alike.
CONVICTION = 0.15
"""For suspecting the target oneself."""
A_PERSONS_WORD = 0.08
"""For a person having blamed the target."""
WORTH_A_TRY = 0.2
"""The least chance of holding a wanted card at which a player draws the monsters' votes."""


class VoteChoice(NamedTuple):
    target: Player
    motive: Motive
    plan: Plan
    loyal: bool
    """The computer takes itself to be of the village, and so has no vote to hide."""


class _Belief(NamedTuple):
    endings: list[Ending]
    suspicion: Mapping[Player, float]


def considered_vote(view: View, memory: Memory, at: int) -> Vote:
    choice = choose_vote(view, memory)
    return Vote(at=at, player=memory.player, target=choice.target, motive=choice.motive)


def choose_vote(view: View, memory: Memory) -> VoteChoice:
    """The vote that wins most often for the card that it now holds, if others vote as planned."""
    return _Voter(view, memory).choice()


class _Voter:
    def __init__(self, view: View, memory: Memory) -> None:
        me, hearing = memory.player, hearing_of(view, closing=True)
        promised, motions = promises_in(view), motions_in(view)
        self._view, self._me = view, me
        self._plan = plan = plan_of(hearing, promised, motions)
        self._endings, self._suspicion = _belief(hearing, memory)
        self._others = others = [player for player in view.players if player != me]
        self._expected = [(ending, ending.likely_votes(plan.votes)) for ending in self._endings]
        self._tally = Counter(to for voter, to in plan.votes.items() if voter != me)

        self._is_loyal = chance_of_village(me, self._endings) > LIKELY
        self._is_guard = chance_of(self._endings, lambda ending: me in ending.guards) > LIKELY
        self._is_loner = chance_of(self._endings, lambda ending: me in ending.loners) > LIKELY

        self._accused = {player for each in motions if each.weight for player in each.condemned}
        self._trust = A_PERSONS_WORD * character_of(view.computers, me).trusting
        # The plan counts for less if it lacks this player's story, or if people may not follow it.
        unknown = len(hearing.people) - len(promised)
        self._conviction = CONVICTION + (1 if me not in view.claims else unknown / len(others))

        self._wanted: list[Player] = []
        self._wishes: dict[Player, float] = {}
        """For a loner: its chance to win if each of the others is killed."""
        if self._is_loner:
            likeliest = self._endings[:ENDINGS_FOR_A_WISH]
            self._wishes = {player: wins_if_killed(me, player, likeliest) for player in others}
        elif not self._is_loyal:
            self._wanted = _likeliest_wanted(hearing, others, self._endings)

    def choice(self) -> VoteChoice:
        view, me = self._view, self._me
        # Others have counted on its word, and only a liar breaks that without news.
        if self._is_loyal and (named := standing_intention(view.statements, me, view.computers)):
            target = named.target or self._plan.votes[me]
        else:
            target = self._best_target()
        return VoteChoice(target, self._motive(target), self._plan, self._is_loyal)

    def _best_target(self) -> Player:
        target, best = self._plan.votes[self._me], -inf
        for option in dict.fromkeys(self._options()):
            # A verdict is dear, so none is worked out for a vote that cannot be the best.
            if self._worth(option, 1) <= best:
                continue
            if (worth := self._worth(option, self._chance_to_win(option))) > best:
                target, best = option, worth
        return target

    def _options(self) -> Places:
        """The few votes that are worth weighing. Of two that are worth the same, the first wins."""
        others, tally, suspicion, wishes = self._others, self._tally, self._suspicion, self._wishes
        chief_suspect = max(others, key=suspicion.__getitem__)
        scapegoat = max(others, key=lambda player: tally[player] * (1 - suspicion[player]))
        safest = min(others, key=lambda player: tally[player] + suspicion[player])
        return (
            self._plan.votes[self._me],
            chief_suspect,
            scapegoat,
            safest,
            *(player for player in others if player in self._plan.condemned),
            *nlargest(2, wishes, key=lambda player: (wishes[player], tally[player])),
            *self._wanted,
        )

    def _chance_to_win(self, target: Player) -> float:
        me, chance = self._me, 0.0
        for ending, votes in self._expected:
            # Its teammates know what it knows, and so will turn on the same player.
            voters = (me, *ending.teammates(me)) if target in self._wanted else (me,)
            if me in ending.winners(votes | {p: target for p in voters if p != target}):
                chance += ending.weight
        return chance

    def _worth(self, target: Player, wins: float) -> float:
        """`wins` is its chance to win with this vote."""
        suspicion = self._suspicion[target]
        if self._is_guard:
            return wins * CONVICTION - suspicion
        if self._is_loner:
            return wins + CONVICTION * self._wishes[target]
        if not self._is_loyal:
            return wins + CONVICTION * (self._tally[target] / len(self._others) - suspicion)
        if target == self._plan.votes[self._me] and self._me in self._view.claims:
            wins *= KEEPING_TO_THE_PLAN
        return wins + self._conviction * suspicion + (self._trust if target in self._accused else 0)

    def _motive(self, target: Player) -> Motive:
        me, endings = self._me, self._endings
        if self._is_guard:
            return Motive(kind="protects")
        if self._is_loner:
            return Motive(kind="own_goal")
        if not self._is_loyal:
            wins_by_dying = wins_if_killed(me, me, endings) > LIKELY
            wins_anyway = wins_if_all_live(me, endings) > LIKELY
            return Motive(kind="wants_to_die" if wins_by_dying and not wins_anyway else "scapegoat")
        if not self._plan.condemned and self._suspicion[target] < LIKELY:
            return Motive(kind="no_wolves")
        return _case_against(target, self._view, self._suspicion[target])


def _likeliest_wanted(
    hearing: Hearing, others: list[Player], endings: list[Ending]
) -> list[Player]:
    """Whom monsters would win by all voting for, if any player is likely enough to be that one."""
    wanted = tonight_of(hearing.lineup).wanted
    if not wanted:
        return []
    chances = {p: sum(e.weight for e in endings if e.roles[p].id in wanted) for p in others}
    likeliest = max(others, key=chances.__getitem__)
    return [likeliest] if chances[likeliest] > WORTH_A_TRY else []


@lru_cache(maxsize=256)
def _belief(hearing: Hearing, memory: Memory) -> _Belief:
    worlds = worlds_for(hearing, memory)
    return _Belief(endings_of(hearing.lineup.rules, worlds), suspicion_in(worlds))


def _case_against(target: Player, view: View, suspicion: float) -> Motive:
    if suspicion < LIKELY and (story := view.claims.get(target)):
        claimed = Counter(claim.role for claim in view.claims.values())
        if claimed[story.role] > view.deck.count(story.role):
            return Motive(kind="false_claim")
    if suspicion * len(view.players) < 1:
        return Motive(kind="hunch")
    # It has only sampled the nights, so it never calls itself certain.
    return Motive(kind="likely_wolf", percent=min(99, round(100 * suspicion)))
