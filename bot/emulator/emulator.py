"""Telegram as a whole: one bot, its people and chats, and the server that the bot calls."""

import asyncio
import time
from collections.abc import Callable
from typing import Self, TypeVar

from bot.emulator.faults import Fault
from bot.emulator.server import Server
from bot.emulator.state import Telegram
from bot.emulator.wire import Json

T = TypeVar("T")


def loop_time() -> float:
    return asyncio.get_running_loop().time()


class Emulator(Telegram):
    """Serves while it is entered with `async with`.

    `latency` is the round trip added to each call, and `answer_window` the seconds for which a tap
    can be answered. `record=False` leaves `calls` empty; `rejected` and `call_counts` are always
    kept. Assigning another `token` revokes the old one. Every limit and date follows `clock`,
    which is taken to show the time of day at the start.
    """

    def __init__(
        self,
        pacing: bool = False,
        latency: float = 0.0,
        privacy_mode: bool = False,
        record: bool = True,
        port: int = 0,
        answer_window: float = 15.0,
        clock: Callable[[], float] = loop_time,
    ) -> None:
        super().__init__(clock, pacing, privacy_mode, answer_window, latency, record)
        self.port = port
        self._server = Server(self)

    async def __aenter__(self) -> Self:
        self._clock_to_date = time.time() - self.clock()
        self.port = await self._server.start(self.port)
        return self

    async def __aexit__(self, *exception: object) -> None:
        self.updates.end_poll()
        await self._server.stop()
        self.stop_webhook()
        await asyncio.gather(*self._closing_webhooks)

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}"

    def push(self, update: Json) -> int:
        """Queues any update, and gives its id: the next one, unless it brings its own."""
        query = update.get("callback_query")
        if isinstance(query, dict) and "id" in query:
            self.taps.open(str(query["id"]), str(query.get("data", "")))
        return self.updates.push(update)

    def redeliver(self, update_id: int) -> None:
        self.updates.redeliver(update_id)

    def restart_update_ids(self, first_id: int) -> None:
        """As after an idle week: the queue is empty, and ids go on from anywhere."""
        self.updates.restart_ids(first_id)

    def inject(self, fault: Fault) -> Fault:
        self._server.inject(fault)
        return fault

    def clear_faults(self) -> None:
        self._server.clear_faults()

    async def until(self, condition: Callable[[], T | None], timeout: float = 10) -> T:
        """Waits until `condition` gives something true, and gives that."""
        return await self.changes.until(condition, timeout)

    async def drained(self, timeout: float = 10) -> None:
        try:
            await self.until(lambda: not self.pending, timeout)
        except TimeoutError:
            raise TimeoutError(f"{self.pending} updates unconfirmed after {timeout} s") from None
