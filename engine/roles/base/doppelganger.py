from engine.night.night import Night
from engine.night.questions import Ask, one
from engine.places import Player
from engine.role import Copy, Role, Turn, Wake


def _copy(night: Night, me: Player) -> Turn:
    for model in (yield Ask("doppelganger", one(night.others(me)), optional=False)):
        role = night.look(me, model)
        if role.copies:
            return
        night.copy(me, role)
        for wake in role.wakes:
            if wake.copy is Copy.AT_ONCE:
                yield from wake.turn(night, me) or ()
            else:
                night.wake_later(me, wake, wake.order + (wake.copy is Copy.AFTER_ORIGINAL))


# The copy announces: whether a wolf is alone depends on it.
DOPPELGANGER = Role(
    "doppelganger", wakes=(Wake(10, _copy, asks=1, announces=True),), copies=True, key="D"
)
