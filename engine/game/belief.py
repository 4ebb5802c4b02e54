"""What a player's own night gives them reason to think they are."""

from collections.abc import Iterable

from engine.night.actions import UNKNOWN, Action, moved
from engine.places import Player
from engine.roles.daybreak.curator import ARTIFACTS


def believed_role(player: Player, dealt: str, notes: Iterable[Action]) -> str | None:
    """None if they gave their card away and never saw the new one."""
    own_card = dealt
    known = {player: dealt}
    for note in notes:
        if note.kind in ("copy", "become"):
            own_card = note.what
        elif note.kind in ("look", "reveal"):
            known[note.at[0]] = note.what
        elif note.kind == "move":
            known = moved(dict.fromkeys(note.at, UNKNOWN) | known, note.at)
        elif note.kind == "gift" and note.at == (player,) and (role := ARTIFACTS.get(note.what)):
            return role.id
    return own_card if known[player] == dealt else known[player] or None
