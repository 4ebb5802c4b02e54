from engine.night.night import Night
from engine.night.questions import Ask, two
from engine.places import Player
from engine.role import Role, Turn, Wake


def _swap_two(night: Night, me: Player) -> Turn:
    if pair := (yield Ask("troublemaker", two(night.others(me)))):
        night.swap(me, *pair)


TROUBLEMAKER = Role(
    "troublemaker", wakes=(Wake(70, _swap_two, asks=1),), key="T", moves_players_cards=True
)
