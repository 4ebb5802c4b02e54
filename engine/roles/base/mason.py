from engine.night.night import Night
from engine.places import Player
from engine.role import Copy, Role, Wake


def _meet(night: Night, me: Player) -> None:
    night.meet(me, night.others_acting(me, lambda role: role is MASON), "masons")


MASON: Role = Role(
    "mason", wakes=(Wake(40, _meet, copy=Copy.WITH_ORIGINAL),), key="M", in_box=2, all_or_none=True
)
