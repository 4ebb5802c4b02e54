"""Tells a finger's bounce from a second tap that was meant."""

from collections.abc import Hashable

from cachetools import TTLCache

from bot.intake.incoming import Incoming
from bot.runtime.loop_time import loop_time

_SECONDS = 0.5
_REMEMBERED = 10_000

# The buttons whose second tap would do more. One that turns into its opposite counts as the same.
_PLACES = {
    verb: verb for verb in ("computer", "uncomputer", "pace", "lock", "editor", "host", "extend")
}
_PLACES |= {"add": "card", "remove": "card"}


class DoubleTaps:
    def __init__(self) -> None:
        self._recent: TTLCache[Hashable, None] = TTLCache(_REMEMBERED, _SECONDS, timer=loop_time)

    def is_second(self, tap: Incoming) -> bool:
        if tap.kind != "tap" or not (place := _PLACES.get(tap.verb)):
            return False
        key = (tap.user, tap.game, place, tap.args if place == "card" else ())
        if key in self._recent:
            return True
        self._recent[key] = None
        return False
