"""Sends each game's timeout when it is due, and gives back time that the bot did not hear."""

import asyncio
import time
from functools import partial

from bot.tasks import FATAL, Tasks
from engine import commands as cmd
from engine.decide.clock import deadline
from engine.events import Events
from engine.refusals import Refusal
from engine.settings import MINUTE, SECOND
from eventstore.ledger import Ledger
from eventstore.port import Put, Shelf
from eventstore.projector import Game

_HEARTBEAT = "heard_at"
_GAP = 2 * SECOND
"""A silence longer than was expected by this much counts as an outage."""
_SOON = MINUTE


def now() -> int:
    return time.time_ns() // 1_000_000


class Clocks:
    """Taps carry no time, so no timeout fires unless intake is known to have caught up."""

    def __init__(self, ledger: Ledger, tasks: Tasks) -> None:
        self._games = ledger.games
        self._store = ledger.store
        self._tasks = tasks
        self._timers: dict[str, tuple[int, asyncio.TimerHandle]] = {}
        self._overdue: set[str] = set()
        self._heard_at = 0
        self._stored_at = 0
        self._expected_by = 0
        self._listening = False

    async def recall_heartbeat(self) -> None:
        [heard_at] = await self._store.get(Shelf.META, [_HEARTBEAT])
        self._heard_at = int(heard_at or 0)

    def game_changed(self, game: Game, events: Events = ()) -> None:
        game_id, due = game.record.id, deadline(game.state)
        if timer := self._timers.get(game_id):
            if timer[0] == due:
                return
            self._timers.pop(game_id)[1].cancel()
        if due is not None:
            handle = asyncio.get_running_loop().call_later(
                (due - now() + 1) / SECOND, self._ring, game_id
            )
            self._timers[game_id] = due, handle

    @property
    def due_soon(self) -> bool:
        soon = now() + _SOON
        return bool(self._overdue) or any(due < soon for due, _ in self._timers.values())

    def hold(self) -> None:
        """Updates may be waiting."""
        self._listening = False

    async def caught_up(self, next_within: float) -> None:
        """Every update so far is handled, and intake will say so again within these seconds."""
        moment, since = now(), self._heard_at
        if moment > self._expected_by:
            resume = cmd.Resume(at=moment, since=since)
            await asyncio.gather(
                *(self._games.publish(game.record.id, lambda _: resume) for game in self._games)
            )
        self._heard_at = moment
        if moment - self._stored_at >= SECOND and (len(self._games) or not self._stored_at):
            self._stored_at = moment
            await self._store.commit([Put(Shelf.META, _HEARTBEAT, str(moment).encode())])
        # Giving back a thousand games' time takes a while, which must not look like a new outage.
        self._expected_by = now() + int(next_within * SECOND) + _GAP
        self._listening = True
        self._fire_overdue()

    def close(self) -> None:
        for _, handle in self._timers.values():
            handle.cancel()

    def _ring(self, game_id: str) -> None:
        del self._timers[game_id]
        self._overdue.add(game_id)
        self._fire_overdue()

    def _fire_overdue(self) -> None:
        while self._overdue and self._listening and now() <= self._expected_by:
            game_id = self._overdue.pop()
            self._tasks.refresh(f"timeout of game {game_id}", partial(self._time_out, game_id))

    async def _time_out(self, game_id: str) -> None:
        try:
            outcome = await self._games.publish(game_id, lambda _: cmd.Timeout(at=now()))
        except FATAL:
            raise
        except Exception:
            self._games.set_aside(game_id, "its timeout cannot be decided")
            raise
        if outcome and isinstance(outcome.result, Refusal):
            self.game_changed(outcome.game)
