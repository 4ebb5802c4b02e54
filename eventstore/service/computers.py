"""Has the computer players move, through the same view and the same commands as a person."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from typing import NamedTuple, Protocol, TypeVar

from engine.computer import next_command, pause_before
from engine.game.commands import Command
from engine.game.events import Events
from engine.game.phase import Phase
from engine.game.state import State
from engine.game.view import View, view
from engine.refusals import Refusal
from engine.settings import SECOND
from eventstore.concurrency.tasks import Tasks
from eventstore.log.projector import Game
from eventstore.service.clock import Clock
from eventstore.service.writer import Writer

T = TypeVar("T")


class Executor(Protocol):
    """Runs a function where it holds up no other game, such as in another process."""

    def __call__(self, function: Callable[..., T], /, *args: object) -> Awaitable[T]: ...


class _Move(NamedTuple):
    due: int
    seen: View


class Computers:
    """A pause is counted from a time in the log, so a restart carries on where the talk was."""

    def __init__(self, writer: Writer, executor: Executor, clock: Clock, tasks: Tasks) -> None:
        self._writer = writer
        self._executor = executor
        self._clock = clock
        self._tasks = tasks
        self._pauses: dict[str, asyncio.Task[object]] = {}
        writer.on_change.append(self._changed)

    def _changed(self, game: Game, events: Events) -> None:
        if game.state.played_by_computers and game.state.dealt:
            self._wake(game.record.id)

    def _wake(self, game_id: str) -> None:
        self._tasks.refresh(f"computers of game {game_id}", partial(self._move, game_id))

    async def _move(self, game_id: str) -> None:
        """One move, or the pause before it. Its own events bring the next."""
        if pause := self._pauses.pop(game_id, None):
            pause.cancel()
        game = self._writer.get(game_id)
        if not game or not (move := _next_move(game.state)):
            return
        if (wait := move.due - self._clock.now()) > 0:
            self._pauses[game_id] = self._tasks.start(self._wake_after(wait, game_id), "a pause")
        elif command := await self._executor(next_command, move.seen, self._clock.now()):
            decision = await self._writer.publish(game_id, partial(self._stamped, command))
            if (
                decision
                and isinstance(decision.result, Refusal)
                and decision.game.state.period == move.seen.period
            ):
                raise RuntimeError("a computer's command was refused")

    async def _wake_after(self, wait: int, game_id: str) -> None:
        await asyncio.sleep(wait / SECOND)
        self._wake(game_id)

    def _stamped(self, command: Command, game: Game) -> Command:
        return command.model_copy(update={"at": self._clock.now()})


def _next_move(state: State) -> _Move | None:
    # Nobody speaks before the day's message is up.
    if state.phase.ended or (state.phase is Phase.DAY and state.clock.ends_at is None):
        return None
    since = state.statements[-1].at if state.statements else state.clock.counted_from
    moves = []
    for seen in (view(state, seat) for seat in state.players if seat in state.played_by_computers):
        if (pause := pause_before(seen)) == 0:
            return _Move(0, seen)
        if pause:
            moves.append(_Move(since + pause, seen))
    return min(moves, key=lambda move: move.due, default=None)
