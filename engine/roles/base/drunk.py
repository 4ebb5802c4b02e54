from engine.night.facts import Fact
from engine.night.night import Night
from engine.night.questions import Ask, one
from engine.night.steps import Step, Turn
from engine.places import Player
from engine.role import Role
from engine.teams import VILLAGE


def _stumble(night: Night, me: Player) -> Turn:
    if me not in night.shielded:
        ask = Ask("drunk", one(night.center), optional=False, by_chance=night.settings.random_drunk)
        for place in (yield ask):
            night.swap(me, me, place)


DRUNK = Role(
    "drunk",
    VILLAGE,
    (
        Step(
            80,
            _stumble,
            asks=("drunk",),
            changes=Fact.CARDS,
            asks_if=lambda settings: not settings.random_drunk,
        ),
    ),
    key="K",
)
