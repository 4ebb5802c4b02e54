"""Moves a game on as its messages reach its table: starts its clocks, scores it and closes it."""

from functools import partial

from engine.game import commands as cmd
from engine.game.events import Events
from eventstore.concurrency.tasks import Tasks
from eventstore.log.projector import Game
from eventstore.scores.scorekeeper import Scorekeeper, ScoresAfter
from eventstore.service.clock import Clock
from eventstore.service.writer import Writer


class Progress:
    def __init__(self, writer: Writer, scores: Scorekeeper, clock: Clock, tasks: Tasks) -> None:
        self._writer = writer
        self._scores = scores
        self._clock = clock
        self._tasks = tasks
        writer.on_change.append(self._changed)

    async def delivered(self, game_id: str, period: str) -> None:
        """The message of this period is up. That starts its clock, or closes an ended game."""
        game = self._writer.get(game_id)
        if game is None or game.state.period != period:
            return
        if game.state.phase.ended:
            await self._scores.count(game)
            await self._writer.close(game_id)
        else:
            await self._writer.publish(
                game_id, lambda _: cmd.StartClock(at=self._clock.now(), period=period)
            )

    async def abandon(self, game_id: str) -> None:
        """Its table takes no more messages, so it is stopped, and closed without a last one."""
        await self._writer.publish(game_id, lambda _: cmd.Abandon(at=self._clock.now()))

    async def halt(self, game_id: str) -> None:
        """The operator stops it, and its table is told so."""
        await self._writer.publish(game_id, lambda _: cmd.Halt(at=self._clock.now()))

    async def scores_after(self, game_id: str) -> ScoresAfter:
        """What an ended game's result says of the scores, once it is among them."""
        if game := self._writer.get(game_id):
            await self._scores.count(game)
            return await self._scores.after(game.record)
        return ScoresAfter(None, {})

    def _changed(self, game: Game, events: Events) -> None:
        if game.state.phase.ended:
            self._tasks.refresh(f"the end of {game.record.named}", partial(self._settle, game))

    async def _settle(self, game: Game) -> None:
        await self._scores.count(game)
        if game.state.stop_cause == "unreachable":
            await self._writer.close(game.record.id)
