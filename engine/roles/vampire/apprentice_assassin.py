from engine.night.actions import Marked, only
from engine.night.facts import Fact
from engine.night.night import Night
from engine.night.steps import Copy, Step, Turn
from engine.places import Player
from engine.role import Role
from engine.roles.vampire.assassin import (
    APPRENTICE,
    ASSASSIN,
    TARGET,
    VILLAGER_WITH_NO_TARGET,
    Envied,
    pick_a_target,
    target_died,
)
from engine.teams import NO_TEAM
from engine.verdict.abilities import Wins
from engine.verdict.ballot import Ballot


def _find_the_assassin(night: Night, me: Player) -> Turn:
    assassins = tuple(player for player, role in night.starts_as.items() if role.id == ASSASSIN.id)
    night.meet(me, assassins, "assassins")
    if not assassins:
        yield from pick_a_target(night, me)


def _wins(ballot: Ballot, me: Player) -> bool:
    night = ballot.night
    givers = (given.by for given in only(Marked, night.actions) if given.mark == TARGET.id)
    if any(night.acting[giver].id == APPRENTICE for giver in givers):
        return target_died(ballot, me)
    return any(player in ballot.dead for player, _ in ballot.having(Envied))


APPRENTICE_ASSASSIN = Role(
    APPRENTICE,
    NO_TEAM,
    (
        Step(
            -10,
            _find_the_assassin,
            asks=("assassin",),
            shows=("assassins",),
            needs=Fact.ROLES,
            changes=Fact.MARKS,
            copy=Copy.AFTER_ORIGINAL,
        ),
        VILLAGER_WITH_NO_TARGET,
        Wins(_wins),
    ),
)
