"""Sends each game's timeout when it is due, and gives back time that the bot did not hear."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from itertools import islice

from bot.runtime.tasks import FATAL, Tasks
from engine.game import commands as cmd
from engine.game.decide.clock import deadline
from engine.game.events import Events
from engine.refusals import Refusal
from engine.settings import MINUTE, SECOND
from eventstore.log.projector import Game
from eventstore.service.games import Outcome, Prepare
from eventstore.service.service import Service
from eventstore.stores.port import Put, RecordKind

_HEARTBEAT = "heard_at"
_GAP = 2 * SECOND
"""A silence longer than was expected by this much counts as an outage."""
_SOON = MINUTE
_RESUMED_AT_ONCE = 100


class Clocks:
    """Taps carry no time, so a timeout waits for proof that none from before it is on its way."""

    def __init__(
        self, service: Service, tasks: Tasks, backlog: Callable[[], Awaitable[int]]
    ) -> None:
        """`backlog` asks Telegram how many updates the bot has yet to confirm."""
        self.now = service.clock.now
        self._games = service.games
        self._store = service.store
        self._tasks = tasks
        self._backlog = backlog
        self._timers: dict[str, tuple[int, asyncio.TimerHandle]] = {}
        self.overdue: set[str] = set()
        self._heard_at = 0
        self._stored_at = 0
        self._expected_by = 0

    async def recall_heartbeat(self) -> None:
        [heard_at] = await self._store.get(RecordKind.META, [_HEARTBEAT])
        self._heard_at = int(heard_at) if heard_at and heard_at.isdigit() else 0

    def game_changed(self, game: Game, events: Events = ()) -> None:
        game_id, due = game.record.id, deadline(game.state)
        if timer := self._timers.get(game_id):
            if timer[0] == due:
                return
            self._disarm(game_id)
        if due is not None:
            handle = asyncio.get_running_loop().call_later(
                (due - self.now() + 1) / SECOND, self._ring, game_id
            )
            self._timers[game_id] = due, handle

    @property
    def due_soon(self) -> bool:
        soon = self.now() + _SOON
        return any(due < soon for due, _ in self._timers.values())

    def lose_touch(self) -> None:
        """No timeout fires until intake has caught up, and the time until then is given back."""
        self._expected_by = 0

    async def caught_up(self, until: int, next_within: float) -> None:
        """Every update from before `until` is handled, and intake says so again within seconds."""
        moment = self.now()
        if moment > self._expected_by:
            resume = cmd.Resume(at=moment, since=self._heard_at)
            ids = (game.record.id for game in self._games)
            while some := list(islice(ids, _RESUMED_AT_ONCE)):
                await asyncio.gather(*(self._publish(each, lambda _: resume) for each in some))
        self._heard_at = moment
        if moment - self._stored_at >= SECOND and len(self._games):
            self._stored_at = moment
            await self._store.commit([Put(RecordKind.META, _HEARTBEAT, str(moment).encode())])
        # Giving back a thousand games' time takes a while, which must not look like a new outage.
        self._expected_by = self.now() + int(next_within * SECOND) + _GAP
        self._fire(until)

    def close(self) -> None:
        for game_id in list(self._timers):
            self._disarm(game_id)

    def _disarm(self, game_id: str) -> None:
        self._timers.pop(game_id)[1].cancel()
        self.overdue.discard(game_id)

    def _ring(self, game_id: str) -> None:
        self.overdue.add(game_id)
        if self.now() <= self._expected_by:
            self._tasks.refresh("the check for waiting updates", self._fire_if_nothing_waits)

    async def _fire_if_nothing_waits(self) -> None:
        """Only a short cut: a poll that is under way would bring the same proof, but later."""
        moment = self.now()
        with suppress(Exception):
            if not await self._backlog() and self.now() <= self._expected_by:
                self._fire(moment)

    def _fire(self, until: int) -> None:
        for game_id in [each for each in self.overdue if self._timers[each][0] <= until]:
            self._disarm(game_id)
            self._tasks.refresh(f"timeout of game {game_id}", partial(self._time_out, game_id))

    async def _time_out(self, game_id: str) -> None:
        outcome = await self._publish(game_id, lambda _: cmd.Timeout(at=self.now()))
        if outcome and isinstance(outcome.result, Refusal):
            self.game_changed(outcome.game)

    async def _publish(self, game_id: str, prepare: Prepare) -> Outcome | None:
        try:
            return await self._games.publish(game_id, prepare)
        except FATAL:
            raise
        except Exception as error:
            self._games.set_aside(game_id, f"its clock cannot be run ({type(error).__name__})")
            return None
