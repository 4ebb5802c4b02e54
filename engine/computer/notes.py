"""What one player can tell from their own actions, before hearing anybody."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from engine.game.belief import knowledge_of
from engine.game.claims import Story, details_of
from engine.game.view import Secrets
from engine.night.actions import Action, Gave, Met, Revealed, only
from engine.night.night import Night
from engine.places import Player
from engine.role import Role
from engine.rulesets.ruleset import Ruleset


class Memory(NamedTuple):
    """All that a computer knows by day and the table does not."""

    player: Player
    card: str
    notes: tuple[Action, ...]
    key: str

    @classmethod
    def of(cls, secrets: Secrets) -> "Memory":
        return cls(secrets.player, secrets.card, secrets.notes, secrets.key or "")


def notes_by_player(night: Night) -> defaultdict[Player, tuple[Action, ...]]:
    """Each player's own turn, with any artifact that they got and their card if it lies face up."""
    notes: defaultdict[Player, tuple[Action, ...]] = defaultdict(tuple)
    for action in night.actions:
        if isinstance(action, Gave | Revealed):
            for player in {action.by, action.place}:
                notes[player] += (action.as_known_to(player),)
        else:
            notes[action.by] += (action,)
    return notes


def company_of(notes: Iterable[Action]) -> set[Player]:
    """Those who were shown to a player at night."""
    return {player for meeting in only(Met, notes) for player in meeting.places}


def has_cause_to_lie(rules: Ruleset, player: Player, card: str, notes: Iterable[Action]) -> bool:
    return is_guilty(knowledge_of(rules, player, card, notes).role)


def is_guilty(role: Role | None) -> bool:
    return role is not None and not role.innocent


def story_of(player: Player, card: str, actions: Iterable[Action]) -> Story:
    """A player's night, told in full."""
    return Story.of(card, details_of(player, actions))
