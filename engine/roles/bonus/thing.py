from engine.night.night import Night
from engine.night.questions import Ask, one
from engine.night.steps import Step, Turn
from engine.places import Player
from engine.role import Role
from engine.teams import VILLAGE


def tap_a_neighbor(night: Night, me: Player, *, optional: bool = True) -> Turn:
    before, after = night.neighbors(me)
    for neighbor in (yield Ask("thing", one((before, after)), optional)):
        # The next seat is to the left, so its player is tapped from the right.
        night.tap(me, neighbor, "right" if neighbor == after else "left")


THING = Role("thing", VILLAGE, (Step(42, tap_a_neighbor, asks=("thing",), announces=True),))
