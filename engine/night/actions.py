"""The record of a night: what was done, and who may know of it."""

from collections.abc import Iterable, Mapping
from typing import Literal, NamedTuple

from engine.places import Place, Places, Player

Kind = Literal[
    "answer", "look", "meet", "move", "copy", "become", "tap", "shield", "reveal", "gift"
]
How = Literal["chose", "passed", "timed_out", "drawn"]

UNKNOWN = ""


class Action(NamedTuple):
    """One thing done in the night. It is stored as an array, so the order of fields is fixed.

    | kind   | at                                  | what                               |
    | answer | the answer, empty for a pass        | a `How`                            |
    | look   | one place                           | the face seen                      |
    | meet   | the players shown                   | what they are shown as             |
    | move   | a ring: each card goes to the next  | the direction, unless it is a swap |
    | copy   |                                     | the role now acted and scored as   |
    | become |                                     | the role now scored as             |
    | tap    | one player                          | the side that the tap came from    |
    | shield | one player                          |                                    |
    | reveal | one player                          | the face left up                   |
    | gift   | one player                          | the artifact                       |
    """

    kind: Kind
    by: Player
    at: Places = ()
    what: str = ""


def known_to(viewer: Player | None, actions: Iterable[Action]) -> tuple[Action, ...]:
    """The deeds as one player knows them, or as the whole table does if `viewer` is None."""
    return tuple(told for action in actions if (told := _told(viewer, action)))


def _told(viewer: Player | None, action: Action) -> Action | None:
    mine = action.by == viewer
    if action.kind == "gift" and viewer not in action.at:
        return Action("gift", action.by if mine else UNKNOWN, action.at, UNKNOWN)
    if mine:
        return action
    if action.kind in ("shield", "reveal", "gift") or (
        action.kind == "tap" and viewer in action.at
    ):
        return action._replace(by=UNKNOWN)
    return None


def moved(cards: Mapping[Place, str], ring: Places) -> dict[Place, str]:
    """The cards after each one in the ring has gone to the ring's next place."""
    return {**cards, **{place: cards[ring[index - 1]] for index, place in enumerate(ring)}}
