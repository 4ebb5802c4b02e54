"""What one player can tell from their own deeds, before hearing anybody."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from engine.night.actions import Action
from engine.night.night import Night
from engine.places import Place, Player
from engine.role import Role, Team
from engine.roles import ROLES


def actions_by_player(night: Night) -> defaultdict[Player, tuple[Action, ...]]:
    actions: defaultdict[Player, tuple[Action, ...]] = defaultdict(tuple)
    for action in night.actions:
        actions[action.by] += (action,)
    return actions


def glimpses(player: Player, actions: Iterable[Action]) -> Iterator[tuple[Place, str]]:
    """Each face that a player saw, with where it was dealt if nobody else moved it."""
    origins: dict[Place, Place] = {}
    for action in actions:
        if action.by == player and action.kind == "move":
            origins = _after(origins, action)
        elif action.by == player and action.kind == "look":
            yield origins.get(action.at[0], action.at[0]), action.what


def apparent_role(player: Player, card: str, actions: Iterable[Action]) -> Role | None:
    """The role that a player last knew to be theirs. None after taking a card unseen."""
    origins: dict[Place, Place] = {}
    known = {player: card}
    for action in actions:
        if action.by != player:
            continue
        if action.kind == "move":
            origins = _after(origins, action)
        elif action.kind in ("copy", "become"):
            known[player] = action.what
        elif action.kind == "look":
            origin = origins.get(action.at[0], action.at[0])
            # A copier who sees her own face still has her copy.
            if (origin, action.what) != (player, card):
                known[origin] = action.what
    return ROLES.get(known.get(origins.get(player, player), ""))


def has_cause_to_lie(player: Player, card: str, actions: Iterable[Action]) -> bool:
    role = apparent_role(player, card, actions)
    return role is not None and role.team is not Team.VILLAGE


def _after(origins: dict[Place, Place], move: Action) -> dict[Place, Place]:
    sources = move.at[-1:] + move.at[:-1]
    return origins | {to: origins.get(at, at) for at, to in zip(sources, move.at, strict=True)}
