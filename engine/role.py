"""What a role declares, so that the rest of the engine never needs its name."""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterable
from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from typing import TYPE_CHECKING

from engine.night.questions import Ask
from engine.places import Places, Player
from engine.settings import Settings

if TYPE_CHECKING:
    from engine.night.night import Night
    from engine.verdict.ballot import Ballot

Turn = Generator[Ask, Places, None]
"""Yields questions and gets their answers: nothing for a pass, or where no choice is legal."""


class Team(StrEnum):
    VILLAGE = "village"
    WEREWOLVES = "werewolves"
    TANNER = "tanner"
    NONE = "none"


class Copy(Enum):
    """When a player who copied the role takes this turn."""

    AT_ONCE = auto()
    AFTER_ORIGINAL = auto()
    WITH_ORIGINAL = auto()
    """For turns that ask nothing of a player who has company."""


@dataclass(frozen=True, slots=True)
class Wake:
    order: int
    """The place in the wake order. Keep it even: a copy that follows takes the next number."""
    turn: Callable[[Night, Player], Turn | None]
    asks: int = 0
    """The most questions that the turn yields."""
    asks_if: Callable[[Settings], bool] = lambda settings: True
    announces: bool = False
    """Later players know of the turn's effect before they choose."""
    copy: Copy = Copy.AT_ONCE


def _nobody(ballot: Ballot, me: Player) -> Iterable[Player]:
    return ()


@dataclass(frozen=True, slots=True, eq=False)
class Role:
    id: str
    team: Team = Team.VILLAGE
    wakes: tuple[Wake, ...] = ()
    wolf: bool = False
    copies: bool = False
    """Its first question makes the player another role, whose turns they then take."""
    words: tuple[str, ...] = ()
    """Answers of its own that are not places."""

    key: str = ""
    """The letter that stands for it in a typed deck. Only the base game's roles have one."""
    in_box: int = 1
    all_or_none: bool = False
    moves_players_cards: bool = False
    needs_moving_cards: bool = False
    extra_center: str | None = None
    """A card that lies in the fourth center place whenever this one is in the deck."""

    scores_as: Callable[[Ballot, Player], Role | None] | None = None
    """A change of role once the votes are in. All such changes happen at the same moment."""
    sets_aside: Callable[[Ballot, Player], Iterable[Player]] = _nobody
    """Who cannot die by votes."""
    guards: Callable[[Ballot, Player], Iterable[Player]] = _nobody
    """Who cannot die at all."""
    shoots: Callable[[Ballot, Player], Iterable[Player]] = _nobody
    """Who dies too if this player does."""
    wins: Callable[[Ballot, Player], bool] | None = None
    """A win of its own, in place of its team's."""
