"""Sends each game's timeout when it is due, and gives back the time lost in an outage."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from itertools import islice

from engine.game import commands as cmd
from engine.game.decide.clock import deadline
from engine.game.events import Events
from engine.refusals import Refusal
from engine.settings import MINUTE, SECOND
from eventstore.concurrency.tasks import STORE_FAILURES, Tasks
from eventstore.log.projector import Game
from eventstore.service.clock import Clock
from eventstore.service.writer import Decision, Prepare, Writer
from eventstore.stores.port import Put, RecordKind, Store

_HEARTBEAT = "heard_at"
_GAP = 2 * SECOND
"""A silence longer than was expected by this much counts as an outage."""
_SOON = MINUTE
_RESUMED_AT_ONCE = 100


Backlog = Callable[[], Awaitable[int]]
"""Asks how many requests are still on their way to the front end."""


class Timers:
    """Taps carry no time, so a timeout waits for proof that none from before it is on its way."""

    def __init__(
        self, store: Store, writer: Writer, backlog: Backlog, clock: Clock, tasks: Tasks
    ) -> None:
        self._store = store
        self._writer = writer
        self._clock = clock
        self._tasks = tasks
        self._backlog = backlog
        self._timers: dict[str, tuple[int, asyncio.TimerHandle]] = {}
        self.overdue: set[str] = set()
        self._heard_at = 0
        self._stored_at = 0
        self._expected_by = 0
        writer.on_change.append(self._arm)

    async def recall_heartbeat(self) -> None:
        [heard_at] = await self._store.get(RecordKind.META, [_HEARTBEAT])
        self._heard_at = int(heard_at) if heard_at and heard_at.isdigit() else 0

    @property
    def due_soon(self) -> bool:
        soon = self._clock.now() + _SOON
        return any(due < soon for due, _ in self._timers.values())

    def lose_touch(self) -> None:
        """No timeout fires until intake has caught up, and the time until then is given back."""
        self._expected_by = 0

    async def caught_up(self, until: int, next_within: float) -> None:
        """Every update from before `until` is handled, and intake says so again within seconds."""
        moment = self._clock.now()
        if moment > self._expected_by:
            resume = cmd.Resume(at=moment, since=self._heard_at)
            ids = (game.record.id for game in self._writer)
            while some := list(islice(ids, _RESUMED_AT_ONCE)):
                await asyncio.gather(*(self._publish(each, lambda _: resume) for each in some))
        self._heard_at = moment
        if moment - self._stored_at >= SECOND and len(self._writer):
            self._stored_at = moment
            await self._store.commit([Put(RecordKind.META, _HEARTBEAT, str(moment).encode())])
        # Giving back a thousand games' time takes a while, which must not look like a new outage.
        self._expected_by = self._clock.now() + int(next_within * SECOND) + _GAP
        self._fire(until)

    def close(self) -> None:
        for game_id in list(self._timers):
            self._disarm(game_id)

    def _arm(self, game: Game, events: Events = ()) -> None:
        game_id, due = game.record.id, deadline(game.state)
        if timer := self._timers.get(game_id):
            if timer[0] == due:
                return
            self._disarm(game_id)
        if due is not None:
            handle = asyncio.get_running_loop().call_later(
                (due - self._clock.now() + 1) / SECOND, self._ring, game_id
            )
            self._timers[game_id] = due, handle

    def _disarm(self, game_id: str) -> None:
        self._timers.pop(game_id)[1].cancel()
        self.overdue.discard(game_id)

    def _ring(self, game_id: str) -> None:
        self.overdue.add(game_id)
        if self._clock.now() <= self._expected_by:
            self._tasks.refresh("the check for waiting updates", self._fire_if_nothing_waits)

    async def _fire_if_nothing_waits(self) -> None:
        """Only a short cut: a poll that is under way would bring the same proof, but later."""
        moment = self._clock.now()
        with suppress(Exception):
            if not await self._backlog() and self._clock.now() <= self._expected_by:
                self._fire(moment)

    def _fire(self, until: int) -> None:
        for game_id in [each for each in self.overdue if self._timers[each][0] <= until]:
            self._disarm(game_id)
            self._tasks.refresh(f"timeout of game {game_id}", partial(self._time_out, game_id))

    async def _time_out(self, game_id: str) -> None:
        decision = await self._publish(game_id, lambda _: cmd.Timeout(at=self._clock.now()))
        if decision and isinstance(decision.result, Refusal):
            self._arm(decision.game)

    async def _publish(self, game_id: str, prepare: Prepare) -> Decision | None:
        try:
            return await self._writer.publish(game_id, prepare)
        except STORE_FAILURES:
            raise
        except Exception as error:
            self._writer.set_aside(game_id, f"its clock cannot be run ({type(error).__name__})")
            return None
