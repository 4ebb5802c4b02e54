from engine.night.night import Night
from engine.night.questions import Ask, one
from engine.places import Player
from engine.role import Role, Turn, Wake


def _tap(night: Night, me: Player) -> Turn:
    seat = night.seats.index(me)
    before, after = night.seats[seat - 1], night.seats[(seat + 1) % len(night.seats)]
    for neighbor in (yield Ask("thing", one((before, after)), optional=False)):
        # The next seat is to the left, so its player is tapped from the right.
        night.tap(me, neighbor, "right" if neighbor == after else "left")


THING = Role("thing", wakes=(Wake(42, _tap, asks=1, announces=True),))
