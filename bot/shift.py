"""The one place where the parts meet.

A shift is the time for which this process holds the store's lease. When the store fails or the
lease is lost, the whole shift is dropped, and the next one starts from the store as after a crash.
"""

import asyncio
import logging
from contextlib import suppress
from typing import Any

from telegram import Bot

from bot.clocks import Clocks, now
from bot.computers import Computers
from bot.config import Config
from bot.delivery.notifier import Notifier
from bot.delivery.outbox import Outbox
from bot.delivery.popups import Popups
from bot.delivery.presenter import Presenter
from bot.delivery.replays import Replays
from bot.delivery.replies import Replies
from bot.intake.dispatcher import Dispatcher
from bot.intake.polling import Poller
from bot.intake.request import Desk
from bot.intake.webhook import Webhook, WebhookDoor
from bot.monitor import Monitor
from bot.tasks import Tasks
from bot.workers import Workers
from engine.events import Events
from engine.settings import MINUTE
from eventstore.lease import keep_lease
from eventstore.ledger import Ledger
from eventstore.port import Put, Shelf, Store
from eventstore.projector import Game

_RETENTION_CHECK_SECONDS = 3600
_FAREWELL_SECONDS = 3
_DAY = 24 * 60 * MINUTE

log = logging.getLogger(__name__)


class Shift:
    def __init__(
        self, config: Config, bot: Bot, store: Store, workers: Workers, monitor: Monitor
    ) -> None:
        self._config = config
        self._bot = bot
        self._monitor = monitor
        self._tasks = tasks = Tasks()
        self._ledger = ledger = Ledger(store)
        self._clocks = clocks = Clocks(ledger, tasks, self._backlog)
        self._outbox = outbox = Outbox(config.send_rate, tasks, monitor, self._follow)
        self._presenter = presenter = Presenter(bot, ledger, outbox, tasks)
        self._popups = Popups(bot, tasks, monitor)
        replays = Replays(bot, ledger, outbox, workers, tasks)
        replies = Replies(bot, outbox)
        desk = Desk(bot, config, ledger, presenter, replies, self._popups, replays, workers)
        self._dispatcher = dispatcher = Dispatcher(desk, tasks, monitor)
        self._intake = (
            Webhook(bot, config.webhook_url, dispatcher, clocks, tasks, monitor)
            if config.webhook_url
            else Poller(bot, dispatcher, clocks, monitor)
        )
        ledger.games.listeners += [
            clocks.game_changed,
            presenter.game_changed,
            Computers(ledger.games, workers, tasks).game_changed,
            Notifier(bot, ledger, outbox, tasks).game_changed,
            self._count_ending,
        ]
        monitor.open_games.set_function(lambda: len(ledger.games))
        monitor.damaged.set_function(lambda: len(ledger.games.damaged))

    async def run(self, stop: asyncio.Event, door: WebhookDoor) -> None:
        """Returns after `stop`. Raises what ended the shift otherwise."""
        tasks = self._tasks
        try:
            tasks.start(keep_lease(self._ledger.store), "the lease")
            # A full store must fail here, or each new shift would send what it cannot record.
            await self._ledger.store.commit([Put(Shelf.META, "shift_began", b"%d" % now())])
            await self._presenter.recall_sent()
            await self._clocks.recall_heartbeat()
            await self._ledger.games.load_open()
            await self._dispatcher.resume_deferred()
            tasks.start(self._ledger.scrubber.run(), "scrubbing")
            if self._config.retention_days:
                tasks.start(self._delete_old_logs(self._config.retention_days), "retention")
            door.webhook = self._intake if isinstance(self._intake, Webhook) else None
            intake = tasks.start(self._intake.run(), "intake")
            ends: list[asyncio.Future[Any]] = [
                intake,
                tasks.failure,
                tasks.start(stop.wait(), "stop"),
            ]
            await asyncio.wait(ends, return_when=asyncio.FIRST_COMPLETED)
            door.webhook = None
            if tasks.failure.done():
                raise tasks.failure.result()
            if intake.done():
                intake.result()
            await self._intake.finish(intake)
            self._clocks.lose_touch()
            await self._finish_calls()
        finally:
            door.webhook = None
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
            if deleted := await self._ledger.delete_logs(ended_before=now() - days * _DAY):
                log.info("deleted %d logs that were past the retention period", deleted)
            await asyncio.sleep(_RETENTION_CHECK_SECONDS)

    async def _finish_calls(self) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(_FAREWELL_SECONDS):
                while self._popups.in_flight or not self._outbox.idle:  # noqa: ASYNC110
                    await asyncio.sleep(0.02)
