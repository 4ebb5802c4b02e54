"""What one player can tell from their own actions, before hearing anybody."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from engine.game.claims import Story, details_of
from engine.game.view import Secrets
from engine.night.actions import Action, Became, Copied, Looked, Met, Moved, only
from engine.night.night import Night
from engine.places import Place, Player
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


def actions_by_player(night: Night) -> defaultdict[Player, tuple[Action, ...]]:
    actions: defaultdict[Player, tuple[Action, ...]] = defaultdict(tuple)
    for action in night.actions:
        actions[action.by] += (action,)
    return actions


def glimpses(player: Player, actions: Iterable[Action]) -> Iterator[tuple[Place, str]]:
    """Each face that a player saw, with where it was dealt if nobody else moved it."""
    origins: dict[Place, Place] = {}
    for action in actions:
        if action.by == player and isinstance(action, Moved):
            origins = _after(origins, action)
        elif action.by == player and isinstance(action, Looked):
            yield origins.get(action.place, action.place), action.face


def company_of(notes: Iterable[Action]) -> set[Player]:
    """Those who were shown to a player at night."""
    return {player for meeting in only(Met, notes) for player in meeting.places}


def apparent_role(
    rules: Ruleset, player: Player, card: str, actions: Iterable[Action]
) -> Role | None:
    """The role that a player last knew to be theirs. None after taking a card unseen."""
    origins: dict[Place, Place] = {}
    known = {player: card}
    for action in actions:
        if action.by != player:
            continue
        if isinstance(action, Moved):
            origins = _after(origins, action)
        elif isinstance(action, Copied | Became):
            known[player] = action.role
        elif isinstance(action, Looked):
            origin = origins.get(action.place, action.place)
            # A copier who sees her own face still has her copy.
            if (origin, action.face) != (player, card):
                known[origin] = action.face
    return rules.roles.get(known.get(origins.get(player, player), ""))


def has_cause_to_lie(rules: Ruleset, player: Player, card: str, actions: Iterable[Action]) -> bool:
    role = apparent_role(rules, player, card, actions)
    return role is not None and not role.innocent


def _after(origins: dict[Place, Place], move: Moved) -> dict[Place, Place]:
    sources = move.at[-1:] + move.at[:-1]
    return origins | {to: origins.get(at, at) for at, to in zip(sources, move.at, strict=True)}


def story_of(player: Player, card: str, actions: Iterable[Action]) -> Story:
    """A player's night, told in full."""
    return Story.of(card, details_of(player, actions))
