"""What a player's own night gives them reason to think they are."""

from collections.abc import Sequence

from engine.night import actions
from engine.night.actions import UNKNOWN, Action, moved
from engine.night.marks import marks_after
from engine.places import Player
from engine.rulesets.ruleset import Ruleset


def believed_role(
    rules: Ruleset, player: Player, dealt: str, notes: Sequence[Action]
) -> str | None:
    """None if they gave their card away and never saw the new one, and no mark decides it."""
    own_card = dealt
    known = {player: dealt}
    for note in notes:
        match note:
            case actions.Copied() | actions.Became():
                own_card = note.role
            case actions.Looked() | actions.Revealed():
                known[note.place] = note.face
            case actions.Moved(places=ring):
                known = moved(dict.fromkeys(ring, UNKNOWN) | known, ring)
            case actions.Gave() if role := rules.artifacts.get(note.artifact):
                return role.id
    card = own_card if known[player] == dealt else known[player] or None
    mark = rules.marks.get(marks_after(notes).get(player, UNKNOWN))
    if mark and mark.makes:
        return (mark.over(rules.roles[card]) if card else mark.makes).id
    return card
