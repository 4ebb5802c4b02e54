"""Background work that ends together, and whose failures are never silent."""

import asyncio
import logging
from collections.abc import Callable, Coroutine, Hashable
from typing import Any

from eventstore.stores.port import StoreBusy, StoreUnavailable

STORE_FAILURES = (StoreUnavailable, StoreBusy)

Work = Coroutine[Any, Any, object]

log = logging.getLogger(__name__)


class Tasks:
    def __init__(self, fatal: tuple[type[Exception], ...] = STORE_FAILURES) -> None:
        """A `fatal` error is put in `failure`. Any other only ends the task that raised it."""
        self._fatal = fatal
        self._running: set[asyncio.Task[object]] = set()
        self._asked_again: dict[Hashable, bool] = {}
        self._cancelled = False
        self.failure: asyncio.Future[BaseException] = asyncio.get_running_loop().create_future()

    def start(self, work: Work, about: str) -> asyncio.Task[object]:
        task = asyncio.create_task(work, name=about)
        self._running.add(task)
        task.add_done_callback(self._ended)
        if self._cancelled:
            task.cancel()
        return task

    def refresh(self, about: str, work: Callable[[], Work]) -> None:
        """Run `work` soon. Asking again while it runs makes it run once more afterwards."""
        running = about in self._asked_again
        self._asked_again[about] = True
        if not running:
            self.start(self._repeat(about, work), about)

    def fail(self, error: BaseException) -> None:
        if not self.failure.done():
            self.failure.set_result(error)

    async def cancel(self) -> None:
        """For good: a write that lands late must not make anything be sent."""
        self._cancelled = True
        while self._running:
            for task in self._running:
                task.cancel()
            # Before Python 3.12, wait_for in a library can swallow a cancellation.
            await asyncio.wait(self._running, timeout=1)

    async def _repeat(self, about: str, work: Callable[[], Work]) -> None:
        try:
            while self._asked_again[about]:
                self._asked_again[about] = False
                await work()
        finally:
            del self._asked_again[about]

    def _ended(self, task: asyncio.Task[object]) -> None:
        self._running.discard(task)
        if task.cancelled() or not (error := task.exception()):
            return
        if isinstance(error, self._fatal):
            self.fail(error)
        else:
            log.error("%s failed", task.get_name(), exc_info=error)
