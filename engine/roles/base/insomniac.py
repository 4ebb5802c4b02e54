from engine.night.night import Night
from engine.places import Player
from engine.role import Copy, Role, Wake


def _check(night: Night, me: Player) -> None:
    if me not in night.shielded:
        night.look(me, me)


INSOMNIAC = Role(
    "insomniac",
    wakes=(Wake(90, _check, copy=Copy.AFTER_ORIGINAL),),
    key="I",
    needs_moving_cards=True,
)
