from engine.night.night import Night
from engine.night.questions import Ask, one
from engine.places import Player
from engine.role import Role, Turn, Wake


def _stumble(night: Night, me: Player) -> Turn:
    if me not in night.shielded:
        ask = Ask("drunk", one(night.center), optional=False, by_chance=night.settings.random_drunk)
        for place in (yield ask):
            night.swap(me, me, place)


DRUNK = Role(
    "drunk",
    wakes=(Wake(80, _stumble, asks=1, asks_if=lambda settings: not settings.random_drunk),),
    key="K",
)
