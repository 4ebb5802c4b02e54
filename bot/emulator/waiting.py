"""Waiting for a condition, woken by whatever may have changed it."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

T = TypeVar("T")

# A condition may also read state outside the emulator, whose changes nothing announces.
RECHECK_SECONDS = 0.1


class Changes:
    def __init__(self) -> None:
        self._waiters: set[asyncio.Event] = set()

    def announce(self) -> None:
        for waiter in self._waiters:
            waiter.set()

    async def until(self, condition: Callable[[], T | None], timeout: float) -> T:
        deadline = asyncio.get_running_loop().time() + timeout
        changed = asyncio.Event()
        self._waiters.add(changed)
        try:
            while not (value := condition()):
                left = deadline - asyncio.get_running_loop().time()
                if left <= 0:
                    raise TimeoutError(f"the condition did not hold within {timeout} s")
                changed.clear()
                with suppress(TimeoutError):
                    async with asyncio.timeout(min(left, RECHECK_SECONDS)):
                        await changed.wait()
            return value
        finally:
            self._waiters.discard(changed)
