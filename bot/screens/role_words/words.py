"""All that is said of one role, and of one team."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple


class Meeting(NamedTuple):
    some: str
    """With `{players}`."""
    none: str


@dataclass(frozen=True, kw_only=True)
class RoleWords:
    emoji: str
    name: str
    about: str
    win: str | None = None
    """How its player wins. Needed only where the team's sentence does not fit."""
    headline: str | None = None
    """Announces its win. Needed only for a role with no team."""

    # Each of these has a text for every name in the field that the role's `Step` calls the same.
    asks: Mapping[str, str] = field(default_factory=dict)
    extra_answers: Mapping[str, str] = field(default_factory=dict)
    shows: Mapping[str, Meeting] = field(default_factory=dict)
    gives: Mapping[str, str] = field(default_factory=dict)


class TeamWords(NamedTuple):
    name: str
    win: str = ""
    headline: str = ""
