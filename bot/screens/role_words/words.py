"""All that is said of one role, and of one team. Texts speak to the card's player."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from engine.role import Role
from engine.rulesets.ruleset import Ruleset
from engine.settings import Settings


class Setup(NamedTuple):
    """What a text may depend on, so that it says only what is true of this game."""

    roles: frozenset[Role]
    """All that anybody could score as."""
    settings: Settings
    company: bool | None = None
    """Whether the reader has been shown anybody. None if they have had no meeting."""

    @classmethod
    def of(cls, rules: Ruleset, deck: Iterable[str], settings: Settings) -> "Setup":
        return cls(frozenset(rules.roles[card] for card in deck), settings)

    def has(self, card: str) -> bool:
        return any(role.id == card for role in self.roles)

    def has_monster_of(self, team: str) -> bool:
        return any(role.monster and role.team.id == team for role in self.roles)


Text = str | Callable[[Setup], str]
"""It may name `{monster}`, this deck's wolf or vampire, and `{outsider}`, which adds its Tanner."""


class Meeting(NamedTuple):
    """The first three are said to the player. The last two tell of `{who}` in the replay."""

    one: str
    many: str
    none: str
    told: str
    told_none: str
    claimed: tuple[str, str, str] | None = None
    """Stands in for the first three in a claim, where a "you" in them would be wrong."""


class Artifact(NamedTuple):
    emoji: str
    name: str
    effect: str


class MarkWords(NamedTuple):
    emoji: str
    name: str
    gave: str
    """Said to whoever gave it to `{players}`."""
    held: str
    """Said to whoever finds that they have it."""
    win: str = ""
    """Replaces the sentence on how its holder wins."""
    claimed: str = ""
    """How its holder claims it, if not by its name."""
    claimed_with: str = ""
    """The same, with the `{players}` who share it."""


@dataclass(frozen=True, kw_only=True)
class RoleWords:
    emoji: str
    name: str
    article: Literal["the", "a", ""] = "the"
    about: Text
    """What the card does."""
    tip: Text = ""
    win: Text = ""
    """Needed only where the team's sentence does not fit."""
    headline: str = ""
    """Announces its win. Needed only for a role with no team."""
    vote: str = ""
    """Confirms a vote for `{player}`, if the role's vote does something of its own."""
    spares: str = ""
    """In the result: how `{protector}` kept `{player}` alive."""
    becomes: str = ""
    """In the result: why `{player}` became `{role}` once the votes were in."""

    # Each of these has a text for every name in the field that the role's `Step` calls the same.
    asks: Mapping[str, str] = field(default_factory=dict)
    extra_answers: Mapping[str, str] = field(default_factory=dict)
    shows: Mapping[str, Meeting] = field(default_factory=dict)
    gives: Mapping[str, Artifact] = field(default_factory=dict)


class TeamWords(NamedTuple):
    name: str
    emoji: str
    win: Text = ""
    headline: str = ""
    joined: str = ""
    """For a player who finds that they have changed sides."""
    fine_print: Text = ""
    """The rarer case of `win`, for where there is room."""
