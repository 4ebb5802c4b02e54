"""The verdict of a game with a dusk."""

from collections import Counter
from dataclasses import replace

from engine.roles.vampire.assassin import Envied
from engine.roles.vampire.cupid import shoot_and_grieve
from engine.roles.vampire.diseased import Infects, spread_disease
from engine.roles.vampire.instigator import judge_traitors
from engine.roles.vampire.vampire import VAMPIRE, VAMPIRES
from engine.teams import VILLAGE, WEREWOLVES
from engine.verdict import stages
from engine.verdict.abilities import CastsNoVote, Guards, SetsAside, Shoots
from engine.verdict.ballot import Ballot

_SURVIVES_A_BITE = Shoots | Guards | CastsNoVote | SetsAside | Infects | Envied
_BOTH_KINDS_ENDINGS = {
    frozenset({VAMPIRES, WEREWOLVES}): "both_died",
    frozenset({VAMPIRES}): "only_vampire_died",
    frozenset({WEREWOLVES}): "only_wolf_died",
}


def _keep_powers(ballot: Ballot) -> Ballot:
    """A bitten player is a vampire who keeps some of their card's part in the vote."""
    roles = dict(ballot.roles)
    for player, role in ballot.roles.items():
        if role is VAMPIRE:
            powers = ballot.night.held(player).abilities
            kept = tuple(power for power in powers if isinstance(power, _SURVIVES_A_BITE))
            roles[player] = replace(VAMPIRE, abilities=kept) if kept else VAMPIRE
    return ballot._replace(roles=roles)


def _declare_epic_battle(ballot: Ballot) -> Ballot:
    village = any(ballot.team_of(player) is VILLAGE for player in ballot.roles)
    return ballot._replace(epic_battle=village and len(ballot.monster_teams()) > 1)


def _kill_runners_up(ballot: Ballot) -> Ballot:
    if not ballot.epic_battle or len(ballot.dead) != 1:
        return ballot
    tally = Counter(ballot.votes.values())
    rest = [p for p in ballot.roles if p not in ballot.set_aside and p not in ballot.dead]
    fatal = max([1, *(tally[player] for player in rest)])
    runners_up = tuple(player for player in rest if tally[player] == fatal)
    return ballot._replace(
        dead=ballot.dead + runners_up,
        runners_up=runners_up,
        spared=frozenset(player for player in ballot.set_aside if tally[player] >= fatal),
    )


def _name_ending(ballot: Ballot) -> Ballot:
    """With no vampire among the players, the endings are those of any other game."""
    ballot, hunted = stages.name_ending(ballot), ballot.monster_teams()
    if VAMPIRES not in hunted or ballot.ending == "tanner_died":
        return ballot
    slain = frozenset(ballot.monster_teams(ballot.dead))
    if WEREWOLVES in hunted:
        return ballot._replace(ending=_BOTH_KINDS_ENDINGS.get(slain, "both_lived"))
    return ballot._replace(ending="vampire_died" if slain else "vampires_lived")


STAGES: tuple[stages.Stage, ...] = (
    _keep_powers,
    stages.withhold_votes,
    stages.change_roles,
    stages.fix_teams,
    _declare_epic_battle,
    stages.protect,
    stages.count_votes,
    _kill_runners_up,
    shoot_and_grieve,
    stages.name_protectors,
    _name_ending,
    stages.find_winners,
    judge_traitors,
    spread_disease,
)
