from engine.night.night import Night
from engine.night.questions import Ask, Bar, one
from engine.night.steps import Step, Turn
from engine.places import Player
from engine.refusals import Reason
from engine.role import Role
from engine.teams import VILLAGE


def ask_for_a_neighbor(night: Night, me: Player, prompt: str, *, optional: bool) -> Ask:
    neighbors = night.neighbors(me)
    further = Bar(Reason.NOT_A_NEIGHBOR, night.all_but(*neighbors))
    return Ask(prompt, one(neighbors), optional, bars=(further,))


def tap_a_neighbor(night: Night, me: Player, *, optional: bool = True) -> Turn:
    _, after = night.neighbors(me)
    for neighbor in (yield ask_for_a_neighbor(night, me, "thing", optional=optional)):
        # The next seat is to the left, so its player is tapped from the right.
        night.tap(me, neighbor, "right" if neighbor == after else "left")


THING = Role("thing", VILLAGE, (Step(42, tap_a_neighbor, asks=("thing",), announces=True),))
