"""Whom a computer votes for, and why."""

from collections import Counter
from random import Random

from engine.computer.opinion import opinion_of
from engine.computer.stakes import Stakes, stakes_of
from engine.computer.worlds import imagine
from engine.game.commands import Motive
from engine.game.view import Secrets, View
from engine.places import Player

DRAWS = 90
LIKELY = 0.5
# A split village is outvoted, so it leaves the table's choice only for a bet this much better.
SOLIDARITY = 1.3
# How much a player whom nobody suspects is still worth as a scapegoat.
UNSUSPECTED = 0.1


def choose_vote(view: View, secrets: Secrets, random: Random) -> tuple[Player, Motive]:
    me, seats = secrets.player, view.players
    stakes = stakes_of(view.rules, me, seats, imagine(view, DRAWS, random))
    wins = stakes.wins_if_condemned
    others = [player for player in seats if player != me]
    suspicion, accused = opinion_of(view)
    if stakes.guards > LIKELY:
        return min(others, key=wins.__getitem__), Motive(kind="protects")
    if stakes.in_village > LIKELY:
        bets: dict[Player | None, float] = {player: wins[player] for player in others}
        if accused is None:
            bets[None] = stakes.wins_in_peace
        target = max(bets, key=lambda bet: bets[bet] * (SOLIDARITY if bet == accused else 1))
        if target is None:
            # If everyone votes for the next seat, nobody gets two votes.
            return seats[(seats.index(me) + 1) % len(seats)], Motive(kind="no_wolves")
        return target, _case_against(target, view, stakes)
    if wins[me] > max(LIKELY, *(wins[player] for player in others)):
        return min(others, key=suspicion.__getitem__), Motive(kind="wants_to_die")
    scapegoat = max(others, key=lambda p: wins[p] ** 2 * (UNSUSPECTED + suspicion[p]))
    return scapegoat, Motive(kind="scapegoat")


def _case_against(target: Player, view: View, stakes: Stakes) -> Motive:
    wolf = stakes.wolf[target]
    if wolf < LIKELY and (story := view.claims.get(target)):
        claimed = Counter(claim.role for claim in view.claims.values())
        if claimed[story.role] > view.deck.count(story.role):
            return Motive(kind="false_claim")
    if wolf * len(view.players) < 1:
        return Motive(kind="hunch")
    # It has only sampled the nights, so it never calls itself certain.
    return Motive(kind="likely_wolf", percent=min(99, round(100 * wolf)))
