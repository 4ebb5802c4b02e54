"""A limit on each person's commands, far above what fingers reach."""

from cachetools import TTLCache

from bot.runtime.loop_time import loop_time

BURST = 120
PER_SECOND = 4
_REMEMBERED = 100_000


class FloodGate:
    def __init__(self) -> None:
        # When each person's allowance will be whole again.
        self._refilled_at: TTLCache[int, float] = TTLCache(
            _REMEMBERED, BURST / PER_SECOND, timer=loop_time
        )

    def admits(self, person: int) -> bool:
        moment = loop_time()
        refilled_at = max(self._refilled_at.get(person, moment), moment) + 1 / PER_SECOND
        if refilled_at - moment > BURST / PER_SECOND:
            return False
        self._refilled_at[person] = refilled_at
        return True
