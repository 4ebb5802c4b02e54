"""Reads the cause of each death and each win from a ballot that has been through its stages."""

from engine.places import Player
from engine.teams import Goal
from engine.verdict.abilities import Wins
from engine.verdict.ballot import Ballot
from engine.verdict.causes import Causes, Death, Victory


def causes_of(ballot: Ballot) -> Causes:
    return Causes(
        deaths={player: _death(ballot, player) for player in ballot.dead},
        victories={p: _victory(ballot, p) for p in ballot.roles if p in ballot.winners},
    )


def _death(ballot: Ballot, player: Player) -> Death:
    if player in ballot.shot_by:
        return Death("shot", (ballot.shot_by[player],))
    if player in ballot.died_with:
        return Death("grief", (ballot.died_with[player],))
    if player in ballot.runners_up:
        return Death("runner_up", ballot.voters_for(player))
    return Death("voted_out", ballot.voters_for(player))


def _victory(ballot: Ballot, player: Player) -> Victory:
    if player in ballot.traitors:
        return Victory("betrayed", ballot.traitors[player])
    if player not in ballot.teams:
        for wins in ballot.roles[player].having(Wins):
            if wins.when(ballot, player):
                return wins.because(ballot, player)
    team = ballot.team_of(player)
    monsters = [p for p, role in ballot.roles.items() if role.monster]
    if team.goal is Goal.HUNT:
        slain = ballot.dead_among(monsters)
        return Victory("hunted", slain) if slain else Victory("peace")
    if own := tuple(p for p in monsters if ballot.roles[p].team is team):
        return Victory("survived", own)
    return Victory("scapegoat", ballot.dead_among(ballot.night.all_but(player)))
