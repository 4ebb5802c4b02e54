"""The one place where the parts meet.

A shift is the time for which this process holds the store's lease. When the store fails or the
lease is lost, the whole shift is dropped, and the next one starts from the store as after a crash.
"""

import asyncio
import logging
from contextlib import suppress
from typing import Any

from telegram import Bot

from bot.clocks import Clocks
from bot.computers import Computers
from bot.delivery.notifier import Notifier
from bot.delivery.outbox import Outbox
from bot.delivery.popups import Popups
from bot.delivery.presenter import Presenter
from bot.delivery.replays import Replays
from bot.delivery.replies import Replies
from bot.intake.dispatcher import Dispatcher
from bot.intake.polling import Poller
from bot.intake.request import Dependencies
from bot.intake.webhook import Webhook, WebhookEndpoint
from bot.runtime.config import Config
from bot.runtime.monitor import Monitor
from bot.runtime.tasks import Tasks
from bot.runtime.workers import Workers
from engine.game.events import Events
from engine.settings import MINUTE
from eventstore.log.projector import Game
from eventstore.service.clock import Clock
from eventstore.service.seeds import Seeds
from eventstore.service.service import Service
from eventstore.stores.lease import keep_lease
from eventstore.stores.port import Put, RecordKind, Store

_RETENTION_CHECK_SECONDS = 3600
_FAREWELL_SECONDS = 3
_DAY = 24 * 60 * MINUTE

log = logging.getLogger(__name__)


class ActiveBot:
    def __init__(
        self,
        config: Config,
        bot: Bot,
        store: Store,
        workers: Workers,
        monitor: Monitor,
        clock: Clock | None,
        seeds: Seeds | None,
    ) -> None:
        self._config = config
        self._bot = bot
        self._monitor = monitor
        self._tasks = tasks = Tasks()
        self._service = service = Service(store, clock, seeds)
        self._clocks = clocks = Clocks(service, tasks, self._backlog)
        self._outbox = outbox = Outbox(config.send_rate, tasks, monitor, self._follow)
        self._presenter = presenter = Presenter(bot, service, outbox, tasks)
        self._popups = Popups(bot, tasks, monitor)
        replays = Replays(bot, service, outbox, workers, tasks)
        replies = Replies(bot, outbox)
        deps = Dependencies(
            bot, config, service, presenter, replies, self._popups, replays, workers
        )
        self._dispatcher = dispatcher = Dispatcher(deps, tasks, monitor)
        self._intake = (
            Webhook(bot, config.webhook_url, dispatcher, clocks, tasks, monitor)
            if config.webhook_url
            else Poller(bot, dispatcher, clocks, monitor)
        )
        service.games.listeners += [
            clocks.game_changed,
            presenter.game_changed,
            Computers(service.games, service.clock, workers, tasks).game_changed,
            Notifier(bot, service, outbox, tasks).game_changed,
            self._count_ending,
        ]
        monitor.open_games.set_function(lambda: len(service.games))
        monitor.damaged.set_function(lambda: len(service.games.damaged))

    async def run(self, stop: asyncio.Event, endpoint: WebhookEndpoint) -> None:
        """Returns after `stop`. Raises what ended the shift otherwise."""
        tasks = self._tasks
        try:
            tasks.start(keep_lease(self._service.store), "the lease")
            # A full store must fail here, or each new shift would send what it cannot record.
            await self._service.store.commit(
                [Put(RecordKind.META, "shift_began", b"%d" % self._service.clock.now())]
            )
            await self._presenter.recall_sent()
            await self._clocks.recall_heartbeat()
            await self._service.games.load_open()
            await self._dispatcher.resume_deferred()
            tasks.start(self._service.scrubber.run(), "scrubbing")
            if self._config.retention_days:
                tasks.start(self._delete_old_logs(self._config.retention_days), "retention")
            endpoint.webhook = self._intake if isinstance(self._intake, Webhook) else None
            intake = tasks.start(self._intake.run(), "intake")
            ends: list[asyncio.Future[Any]] = [
                intake,
                tasks.failure,
                tasks.start(stop.wait(), "stop"),
            ]
            await asyncio.wait(ends, return_when=asyncio.FIRST_COMPLETED)
            endpoint.webhook = None
            if tasks.failure.done():
                raise tasks.failure.result()
            if intake.done():
                intake.result()
            await self._intake.finish(intake)
            self._clocks.lose_touch()
            await self._finish_calls()
        finally:
            endpoint.webhook = None
            self._clocks.close()
            await tasks.cancel()

    async def _backlog(self) -> int:
        return (await self._bot.get_webhook_info()).pending_update_count

    async def _follow(self, old_chat: int, new_chat: int) -> None:
        await self._presenter.follow(old_chat, new_chat)

    def _count_ending(self, game: Game, events: Events) -> None:
        if events and game.state.phase.ended:
            self._monitor.ended.labels(game.state.phase).inc()

    async def _delete_old_logs(self, days: int) -> None:
        while True:
            if deleted := await self._service.delete_logs(
                ended_before=self._service.clock.now() - days * _DAY
            ):
                log.info("deleted %d logs that were past the retention period", deleted)
            await asyncio.sleep(_RETENTION_CHECK_SECONDS)

    async def _finish_calls(self) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(_FAREWELL_SECONDS):
                while self._popups.in_flight or not self._outbox.idle:  # noqa: ASYNC110
                    await asyncio.sleep(0.02)
