"""The queue for the one worker in which computers think, and what they do if it fails them."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from concurrent.futures import BrokenExecutor
from dataclasses import dataclass
from enum import StrEnum
from typing import Protocol, TypeVar

from engine.computer import hasty_command, next_command
from engine.game.commands import Command
from engine.game.phase import Phase
from engine.game.view import View
from eventstore.concurrency.tasks import Tasks
from eventstore.service.clock import Clock

T = TypeVar("T")

_LONGEST_THOUGHT_SECONDS = 5
"""Enough for a worker that must start first."""

log = logging.getLogger(__name__)


class Executor(Protocol):
    """Runs a function where it holds up no other game, such as in another process."""

    def __call__(self, function: Callable[..., T], /, *args: object) -> Awaitable[T]: ...


class Haste(StrEnum):
    """Why a computer moved without thinking."""

    BEHIND = "behind"
    FAILED = "failed"


@dataclass(eq=False)
class _Thought:
    seen: View
    private: bool
    limit: asyncio.Timeout
    answer: asyncio.Future[Command | Haste | None]


class Thinking:
    """Groups go before private chats, and within each, votes go before talk."""

    def __init__(self, executor: Executor, clock: Clock, tasks: Tasks) -> None:
        self._executor = executor
        self._clock = clock
        self._tasks = tasks
        self._waiting: list[_Thought] = []
        self.on_haste: list[Callable[[Haste], None]] = []

    async def command(self, seen: View, patience: float, *, private: bool) -> Command | None:
        """`patience` is how many seconds it may wait for its turn."""
        loop = asyncio.get_running_loop()
        thought = _Thought(seen, private, asyncio.timeout(patience), loop.create_future())
        try:
            async with thought.limit:
                self._waiting.append(thought)
                self._tasks.refresh("thinking", self._work)
                answer = await thought.answer
        except TimeoutError:
            answer = Haste.BEHIND
        finally:
            if thought in self._waiting:
                self._waiting.remove(thought)
        return self.in_haste(seen, answer) if isinstance(answer, Haste) else answer

    def in_haste(self, seen: View, cause: Haste) -> Command | None:
        for listener in self.on_haste:
            listener(cause)
        return hasty_command(seen, self._clock.now())

    async def _work(self) -> None:
        while self._waiting:
            thought = min(self._waiting, key=_rank)
            self._waiting.remove(thought)
            if thought.answer.cancelled():
                continue
            thought.limit.reschedule(asyncio.get_running_loop().time() + _LONGEST_THOUGHT_SECONDS)
            answer = await self._think(thought.seen)
            if not thought.answer.cancelled():
                thought.answer.set_result(answer)

    async def _think(self, seen: View) -> Command | Haste | None:
        try:
            return await self._executor(next_command, seen, self._clock.now())
        except (BrokenExecutor, OSError):  # The worker died, or none can be started.
            return Haste.FAILED
        except Exception:
            log.exception("a computer's thinking failed")
            return Haste.FAILED


def _rank(thought: _Thought) -> tuple[bool, bool]:
    return thought.private, thought.seen.phase is not Phase.VOTE
