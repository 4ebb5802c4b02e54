"""Telegram's allowances: for one chat, and for all of them together."""

import asyncio
import heapq
import itertools
import math
from collections import deque
from enum import IntEnum

from telegram.constants import FloodLimit

from bot.runtime.loop_time import loop_time

WINDOW_SECONDS = 61.0
"""A minute, and a second for the clocks of both sides to differ."""


class Urgency(IntEnum):
    PHASE = 0
    SUMMONS = 1
    """It notifies more players of a phase."""
    CONTROL = 2
    """An edit that somebody is waiting for in order to tap again."""
    TALLY = 3
    """An edit that only keeps a list up to date."""
    REPLY = 4
    SPARE = 5
    """The game does as well without it."""


# How many of a group's calls in a minute each urgency leaves to the more urgent.
_LEFT_FREE = dict.fromkeys(Urgency, 4) | {Urgency.PHASE: 0, Urgency.SUMMONS: 2, Urgency.SPARE: 6}
_REPLIES_A_MINUTE = 12
_GAP = 1 / FloodLimit.MESSAGES_PER_SECOND_PER_CHAT


class ChatPace:
    def __init__(self, *, group: bool) -> None:
        self._group = group
        self._calls: deque[float] = deque(maxlen=FloodLimit.MESSAGES_PER_MINUTE_PER_GROUP)
        self._replies: deque[float] = deque(maxlen=_REPLIES_A_MINUTE)
        self._last_needed = -math.inf

    def free_at(self, urgency: Urgency) -> float:
        if not self._calls:
            return 0
        # Telegram lets a short burst pass, so a phase need not wait for a spare call.
        times = [(self._last_needed if urgency is Urgency.PHASE else self._calls[-1]) + _GAP]
        if self._group:
            allowed = FloodLimit.MESSAGES_PER_MINUTE_PER_GROUP - _LEFT_FREE[urgency]
            if len(self._calls) >= allowed:
                times.append(self._calls[-allowed] + WINDOW_SECONDS)
            if urgency is Urgency.REPLY and len(self._replies) == _REPLIES_A_MINUTE:
                times.append(self._replies[0] + WINDOW_SECONDS)
        return max(times)

    def record(self, urgency: Urgency) -> None:
        self._calls.append(loop_time())
        if urgency is not Urgency.SPARE:
            self._last_needed = loop_time()
        if urgency is Urgency.REPLY:
            self._replies.append(loop_time())


class OverallPace:
    """Lets calls through one at a time at a fixed rate, the most urgent first."""

    def __init__(self, rate: float) -> None:
        self._gap = 1 / rate
        self._waiting: list[tuple[Urgency, int, asyncio.Future[None]]] = []
        self._arrivals = itertools.count()
        self._busy = False

    async def turn(self, urgency: Urgency) -> None:
        granted = asyncio.get_running_loop().create_future()
        heapq.heappush(self._waiting, (urgency, next(self._arrivals), granted))
        if not self._busy:
            self._grant_next()
        await granted

    def _grant_next(self) -> None:
        self._busy = False
        while self._waiting and not self._busy:
            granted = heapq.heappop(self._waiting)[2]
            if not granted.cancelled():
                granted.set_result(None)
                self._busy = True
                asyncio.get_running_loop().call_later(self._gap, self._grant_next)
