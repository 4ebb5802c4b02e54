"""The record of a night: what was done, and who may know of it."""

from collections.abc import Iterable, Mapping
from typing import Literal, NamedTuple

from engine.places import Place, Places, Player

Kind = Literal[
    "answer", "look", "meet", "move", "copy", "become", "tap", "shield", "reveal", "gift"
]
How = Literal["chose", "passed", "timed_out", "drawn"]

UNKNOWN = ""


class Deed(NamedTuple):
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


def known_to(viewer: Player | None, deeds: Iterable[Deed]) -> tuple[Deed, ...]:
    """The deeds as one player knows them, or as the whole table does if `viewer` is None."""
    return tuple(told for deed in deeds if (told := _told(viewer, deed)))


def _told(viewer: Player | None, deed: Deed) -> Deed | None:
    mine = deed.by == viewer
    if deed.kind == "gift" and viewer not in deed.at:
        return Deed("gift", deed.by if mine else UNKNOWN, deed.at, UNKNOWN)
    if mine:
        return deed
    if deed.kind in ("shield", "reveal", "gift") or (deed.kind == "tap" and viewer in deed.at):
        return deed._replace(by=UNKNOWN)
    return None


def moved(cards: Mapping[Place, str], ring: Places) -> dict[Place, str]:
    """The cards after each one in the ring has gone to the ring's next place."""
    return {**cards, **{place: cards[ring[index - 1]] for index, place in enumerate(ring)}}
