"""Has the computer players move, through the same view and the same commands as a person."""

from functools import partial

from bot.runtime.tasks import Tasks
from bot.runtime.workers import Workers
from engine.computer import has_move, next_command
from engine.game.commands import Command
from engine.game.events import Events
from engine.game.view import View, view
from engine.refusals import Refusal
from eventstore.log.projector import Game
from eventstore.service.clock import Clock
from eventstore.service.games import GameService


class Computers:
    def __init__(self, games: GameService, clock: Clock, workers: Workers, tasks: Tasks) -> None:
        self._games = games
        self._clock = clock
        self._workers = workers
        self._tasks = tasks

    def game_changed(self, game: Game, events: Events) -> None:
        if game.state.lobby.computers and game.state.dealt and not game.state.phase.ended:
            game_id = game.record.id
            self._tasks.refresh(f"computers of game {game_id}", partial(self._move, game_id))

    async def _move(self, game_id: str) -> None:
        """One move. Its own events bring the next."""
        seen = self._next_to_move(game_id)
        if seen and (
            command := await self._workers.run("thinking", next_command, seen, self._clock.now())
        ):
            outcome = await self._games.publish(game_id, partial(self._stamped, command))
            if (
                outcome
                and isinstance(outcome.result, Refusal)
                and outcome.game.state.period == seen.period
            ):
                raise RuntimeError("a computer's command was refused")

    def _next_to_move(self, game_id: str) -> View | None:
        game = self._games.get(game_id)
        if game is None or game.state.phase.ended:
            return None
        state = game.state
        views = (view(state, seat) for seat in state.players if seat in state.lobby.computers)
        return next(filter(has_move, views), None)

    def _stamped(self, command: Command, game: Game) -> Command:
        return command.model_copy(update={"at": self._clock.now()})
