"""Who dies and who wins."""

from collections import Counter
from collections.abc import Mapping
from typing import Literal, NamedTuple

from engine.night.night import Night
from engine.places import Places, Player
from engine.role import Team
from engine.verdict.ballot import Ballot

FATAL_VOTES = 2

Ending = Literal["wolf_died", "wolves_lived", "tanner_died", "peace", "needless_death"]


class Verdict(NamedTuple):
    counts_as: dict[Player, str]
    spared: Places
    """Those who would have died by votes or by a shot, but for a role's protection."""
    shot_by: dict[Player, Player]
    dead: Places
    ending: Ending
    winners: Places


def settle(night: Night, votes: Mapping[Player, Player]) -> Verdict:
    seats = night.seats
    at_dawn = Ballot({player: night.counts_as(player) for player in seats}, votes)
    roles = {
        player: (role.scores_as and role.scores_as(at_dawn, player)) or role
        for player, role in at_dawn.roles.items()
    }
    ballot = Ballot(roles, votes)
    guarded = {safe for player in seats for safe in roles[player].guards(ballot, player)}
    aside = guarded.union(*(roles[player].sets_aside(ballot, player) for player in seats))

    tally = Counter(votes.values())
    fatal = max([FATAL_VOTES, *(count for player, count in tally.items() if player not in aside)])
    spared = {player for player in aside if tally[player] >= fatal}
    dying = [player for player in seats if tally[player] == fatal and player not in aside]
    shot_by: dict[Player, Player] = {}
    for shooter in dying:  # grows as shots land
        for victim in roles[shooter].shoots(ballot, shooter):
            if victim in guarded:
                spared.add(victim)
            elif victim not in dying:
                shot_by[victim] = shooter
                dying.append(victim)

    ballot = Ballot(roles, votes, tuple(player for player in seats if player in dying))
    ending = _ending(ballot)
    return Verdict(
        counts_as={player: role.id for player, role in roles.items()},
        spared=tuple(player for player in seats if player in spared and player not in dying),
        shot_by=shot_by,
        dead=ballot.dead,
        ending=ending,
        winners=tuple(player for player in seats if _wins(ballot, player, ending)),
    )


def _ending(ballot: Ballot) -> Ending:
    if any(ballot.roles[player].wolf for player in ballot.dead):
        return "wolf_died"
    if ballot.tanner_died:
        return "tanner_died"
    if any(role.wolf for role in ballot.roles.values()):
        return "wolves_lived"
    return "needless_death" if ballot.dead else "peace"


def _wins(ballot: Ballot, player: Player, ending: Ending) -> bool:
    role = ballot.roles[player]
    if role.wins:
        return role.wins(ballot, player)
    if role.team is Team.WEREWOLVES:
        return ending == "wolves_lived" or (ending == "needless_death" and ballot.dead != (player,))
    return role.team is Team.VILLAGE and ending in ("wolf_died", "peace")
