"""Who dies and who wins, a stage at a time. No stage knows a role or a team by name."""

from collections import Counter
from collections.abc import Callable

from engine.places import Player
from engine.teams import Goal, Team
from engine.verdict import abilities
from engine.verdict.ballot import Ballot, Protector

Stage = Callable[[Ballot], Ballot]

FATAL_VOTES = 2


def withhold_votes(ballot: Ballot) -> Ballot:
    silent = (player for player, _ in ballot.having(abilities.CastsNoVote))
    return ballot._replace(protections={p: to for p in silent for to in ballot.target_of(p)})


def change_roles(ballot: Ballot) -> Ballot:
    changes = ((p, becomes.role(ballot, p)) for p, becomes in ballot.having(abilities.Becomes))
    return ballot._replace(roles={**ballot.roles, **{p: role for p, role in changes if role}})


def fix_teams(ballot: Ballot) -> Ballot:
    joined = (
        (player, joins.team(ballot, player)) for player, joins in ballot.having(abilities.Joins)
    )
    return ballot._replace(teams={player: team for player, team in joined if team})


def protect(ballot: Ballot) -> Ballot:
    guarded = frozenset().union(*(a.whom(ballot, p) for p, a in ballot.having(abilities.Guards)))
    aside = guarded.union(*(a.whom(ballot, p) for p, a in ballot.having(abilities.SetsAside)))
    return ballot._replace(guarded=guarded, set_aside=aside)


def count_votes(ballot: Ballot) -> Ballot:
    tally, aside = Counter(ballot.votes.values()), ballot.set_aside
    fatal = max([FATAL_VOTES, *(count for player, count in tally.items() if player not in aside)])
    return ballot._replace(
        spared=frozenset(player for player in aside if tally[player] >= fatal),
        dead=tuple(p for p in ballot.roles if tally.get(p) == fatal and p not in aside),
    )


def shoot(ballot: Ballot) -> Ballot:
    dead, spared, shot_by = list(ballot.dead), set(ballot.spared), dict(ballot.shot_by)
    for shooter in dead:  # grows as shots land
        for shoots in ballot.roles[shooter].having(abilities.Shoots):
            for victim in shoots.whom(ballot, shooter):
                if victim in ballot.guarded:
                    spared.add(victim)
                elif victim not in dead:
                    shot_by[victim] = shooter
                    dead.append(victim)
    return ballot._replace(dead=tuple(dead), spared=frozenset(spared), shot_by=shot_by)


def name_protectors(ballot: Ballot) -> Ballot:
    """A guard comes before being set aside, since it also stops a shot."""
    if not ballot.spared:
        return ballot
    powers: list[tuple[Player, abilities.SetsAside | abilities.Guards]] = [
        *ballot.having(abilities.SetsAside),
        *ballot.having(abilities.Guards),
    ]
    return ballot._replace(
        protectors={
            saved: Protector(player, ballot.night.held(player).id)
            for player, power in powers
            for saved in power.whom(ballot, player)
            if saved in ballot.spared and saved not in ballot.dead
        }
    )


def name_ending(ballot: Ballot) -> Ballot:
    """The names are stored, and so keep the words of the base game."""
    if ballot.monster_teams(ballot.dead):
        return ballot._replace(ending="wolf_died")
    if _spoiled(ballot):
        return ballot._replace(ending="tanner_died")
    if ballot.monster_teams():
        return ballot._replace(ending="wolves_lived")
    return ballot._replace(ending="needless_death" if ballot.dead else "peace")


def find_winners(ballot: Ballot) -> Ballot:
    hunted, slain = ballot.monster_teams(), ballot.monster_teams(ballot.dead)
    winners = (player for player in ballot.roles if _wins(ballot, player, hunted, slain))
    return ballot._replace(winners=frozenset(winners))


STAGES: tuple[Stage, ...] = (
    withhold_votes,
    change_roles,
    protect,
    count_votes,
    shoot,
    name_ending,
    find_winners,
)


def _wins(ballot: Ballot, player: Player, hunted: set[Team], slain: set[Team]) -> bool:
    team = ballot.team_of(player)
    if player not in ballot.teams and (own := ballot.roles[player].having(abilities.Wins)):
        return any(wins.when(ballot, player) for wins in own)
    if team.goal is Goal.HUNT:
        return slain == hunted if hunted else not ballot.dead
    if _spoiled(ballot):
        return False
    if team in hunted:
        return slain == hunted - {team} if ballot.epic_battle else team not in slain
    return any(other != player for other in ballot.dead)


def _spoiled(ballot: Ballot) -> bool:
    return any(ballot.roles[player].having(abilities.SpoilsByDying) for player in ballot.dead)
