"""Has the computer players move, through the same view and the same commands as a person."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Protocol, TypeVar

from engine.computer import has_move, next_command
from engine.game.commands import Command
from engine.game.events import Events
from engine.game.view import View, view
from engine.refusals import Refusal
from eventstore.concurrency.tasks import Tasks
from eventstore.log.projector import Game
from eventstore.service.clock import Clock
from eventstore.service.writer import Writer

T = TypeVar("T")


class Executor(Protocol):
    """Runs a function where it holds up no other game, such as in another process."""

    def __call__(self, function: Callable[..., T], /, *args: object) -> Awaitable[T]: ...


class Computers:
    def __init__(self, writer: Writer, executor: Executor, clock: Clock, tasks: Tasks) -> None:
        self._writer = writer
        self._executor = executor
        self._clock = clock
        self._tasks = tasks
        writer.on_change.append(self._changed)

    def _changed(self, game: Game, events: Events) -> None:
        if game.state.lobby.computers and game.state.dealt and not game.state.phase.ended:
            record = game.record
            self._tasks.refresh(f"computers of {record.named}", partial(self._move, record.id))

    async def _move(self, game_id: str) -> None:
        """One move. Its own events bring the next."""
        seen = self._next_to_move(game_id)
        if seen and (command := await self._executor(next_command, seen, self._clock.now())):
            decision = await self._writer.publish(game_id, partial(self._stamped, command))
            if (
                decision
                and isinstance(decision.result, Refusal)
                and decision.game.state.period == seen.period
            ):
                raise RuntimeError("a computer's command was refused")

    def _next_to_move(self, game_id: str) -> View | None:
        game = self._writer.get(game_id)
        if game is None or game.state.phase.ended:
            return None
        state = game.state
        views = (view(state, seat) for seat in state.players if seat in state.lobby.computers)
        return next(filter(has_move, views), None)

    def _stamped(self, command: Command, game: Game) -> Command:
        return command.model_copy(update={"at": self._clock.now()})
