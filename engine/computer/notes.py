"""What one player can tell from their own deeds, before hearing anybody."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from engine.deeds import Deed
from engine.night import Night
from engine.places import Place, Player
from engine.role import Role, Team
from engine.roles import ROLES


def deeds_by_player(night: Night) -> defaultdict[Player, tuple[Deed, ...]]:
    deeds: defaultdict[Player, tuple[Deed, ...]] = defaultdict(tuple)
    for deed in night.deeds:
        deeds[deed.by] += (deed,)
    return deeds


def glimpses(player: Player, deeds: Iterable[Deed]) -> Iterator[tuple[Place, str]]:
    """Each face that a player saw, with where it was dealt if nobody else moved it."""
    origins: dict[Place, Place] = {}
    for deed in deeds:
        if deed.by == player and deed.kind == "move":
            origins = _after(origins, deed)
        elif deed.by == player and deed.kind == "look":
            yield origins.get(deed.at[0], deed.at[0]), deed.what


def apparent_role(player: Player, card: str, deeds: Iterable[Deed]) -> Role | None:
    """The role that a player last knew to be theirs. None after taking a card unseen."""
    origins: dict[Place, Place] = {}
    known = {player: card}
    for deed in deeds:
        if deed.by != player:
            continue
        if deed.kind == "move":
            origins = _after(origins, deed)
        elif deed.kind in ("copy", "become"):
            known[player] = deed.what
        elif deed.kind == "look":
            origin = origins.get(deed.at[0], deed.at[0])
            # A copier who sees her own face still has her copy.
            if (origin, deed.what) != (player, card):
                known[origin] = deed.what
    return ROLES.get(known.get(origins.get(player, player), ""))


def has_cause_to_lie(player: Player, card: str, deeds: Iterable[Deed]) -> bool:
    role = apparent_role(player, card, deeds)
    return role is not None and role.team is not Team.VILLAGE


def _after(origins: dict[Place, Place], move: Deed) -> dict[Place, Place]:
    sources = move.at[-1:] + move.at[:-1]
    return origins | {to: origins.get(at, at) for at, to in zip(sources, move.at, strict=True)}
