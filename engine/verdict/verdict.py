"""What the stages come to."""

from collections.abc import Iterable, Mapping

from pydantic import Field

from engine.night.night import Night
from engine.places import Place, Places, Player
from engine.stored import Stored
from engine.verdict.ballot import Ballot
from engine.verdict.stages import Stage


class Verdict(Stored):
    """Players are in seat order."""

    final: dict[Place, str]
    counts_as: dict[Player, str]
    protections: dict[Player, Player] = Field(default_factory=dict, exclude_if=lambda p: not p)
    """The choices that were no votes."""
    spared: Places
    """Those who would have died by votes or by a shot, but for a role's protection."""
    shot_by: dict[Player, Player]
    dead: Places
    ending: str
    winners: Places


def settle(stages: Iterable[Stage], night: Night, choices: Mapping[Player, Player]) -> Verdict:
    seats = night.seats
    ballot = Ballot(night, {player: night.counts_as(player) for player in seats}, choices)
    for stage in stages:
        ballot = stage(ballot)
    return Verdict(
        final={place: night.face(place).id for place in night.dealt},
        counts_as={player: role.id for player, role in ballot.roles.items()},
        protections=dict(ballot.protections),
        spared=tuple(p for p in seats if p in ballot.spared and p not in ballot.dead),
        shot_by=dict(ballot.shot_by),
        dead=tuple(player for player in seats if player in ballot.dead),
        ending=ballot.ending,
        winners=tuple(player for player in seats if player in ballot.winners),
    )
