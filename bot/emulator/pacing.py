"""Telegram's flood limits, which sends and edits share."""

import math
from collections import defaultdict, deque
from collections.abc import Callable
from dataclasses import dataclass

from telegram.constants import FloodLimit

from bot.emulator.wire import too_fast

# Telegram does not publish how long a burst may be.
CHAT_BURST = 5
OVERALL_BURST = 35
MINUTE = 60


@dataclass(slots=True)
class Bucket:
    rate: float
    burst: int
    full_at: float = -math.inf

    def wait(self, now: float) -> float:
        return self.full_at - now - (self.burst - 1) / self.rate

    def take(self, now: float) -> None:
        self.full_at = max(self.full_at, now) + 1 / self.rate


class Pace:
    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._overall = Bucket(FloodLimit.MESSAGES_PER_SECOND, OVERALL_BURST)
        self._chats: defaultdict[int, Bucket] = defaultdict(
            lambda: Bucket(FloodLimit.MESSAGES_PER_SECOND_PER_CHAT, CHAT_BURST)
        )
        self._latest: defaultdict[int, deque[float]] = defaultdict(
            lambda: deque(maxlen=FloodLimit.MESSAGES_PER_MINUTE_PER_GROUP)
        )

    def spend(self, chat_id: int, is_group: bool) -> None:
        now = self._clock()
        chat, latest = self._chats[chat_id], self._latest[chat_id]
        wait = max(self._overall.wait(now), chat.wait(now))
        if is_group and len(latest) == latest.maxlen:
            wait = max(wait, latest[0] + MINUTE - now)
        # Rounding keeps the error of summed fractions from costing a call.
        if (wait := round(wait, 6)) > 0:
            raise too_fast(math.ceil(wait))
        self._overall.take(now)
        chat.take(now)
        latest.append(now)
