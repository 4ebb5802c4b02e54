"""What a player's own night gives them reason to think they are."""

from collections.abc import Iterable

from engine.deeds import Deed
from engine.places import Player
from engine.roles.curator import ARTIFACTS


def believed_role(player: Player, dealt: str, notes: Iterable[Deed]) -> str | None:
    """None if they gave their card away and never saw the new one."""
    own_card = dealt
    believed: str | None = dealt
    for note in notes:
        if note.kind in ("copy", "become"):
            believed = own_card = note.what
        elif note.kind == "move" and player in note.at:
            believed = None
        elif note.kind in ("look", "reveal") and note.at == (player,):
            believed = own_card if note.what == dealt else note.what
        elif note.kind == "gift" and (role := ARTIFACTS.get(note.what)):
            believed = role.id
    return believed
