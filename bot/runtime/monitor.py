"""What an operator can watch: the bot's health, its warnings and its metrics."""

import logging
from enum import StrEnum

from aiohttp import web
from cachetools import TTLCache
from prometheus_client import (
    CONTENT_TYPE_LATEST,
    CollectorRegistry,
    Counter,
    Gauge,
    Histogram,
    ProcessCollector,
    generate_latest,
)

from bot.runtime.loop_time import loop_time

_DEAF_SECONDS = 60
_REMINDER_SECONDS = 600

log = logging.getLogger(__name__)


class Status(StrEnum):
    STARTING = "starting"
    OK = "ok"
    STANDBY = "standby"
    STORE_DOWN = "store_down"
    TELEGRAM_DOWN = "telegram_down"


class Monitor:
    def __init__(self) -> None:
        self.status = Status.STARTING
        self.outage_causes: set[str] = set()
        """Those that the log has given for the store's latest outage."""
        self._heard_at = 0.0
        self._warned: TTLCache[str, None] = TTLCache(1000, _REMINDER_SECONDS, timer=loop_time)
        self._registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        self.updates = Counter("onuw_updates", "Updates handled", ["outcome"], registry=registry)
        self.calls = Counter("onuw_calls", "Sends, edits, pop-ups", ["outcome"], registry=registry)
        self.ended = Counter("onuw_games_ended", "Games ended", ["phase"], registry=registry)
        self.hasty_moves = Counter(
            "onuw_hasty_moves", "Computers' moves without thought", ["cause"], registry=registry
        )
        self.open_games = Gauge("onuw_games_open", "Games open", registry=registry)
        self.solo_games = Gauge("onuw_games_alone", "Games in private chats", registry=registry)
        self.damaged = Gauge("onuw_games_set_aside", "Games with a bad log", registry=registry)
        self.batches = Histogram(
            "onuw_batch_seconds", "From a batch's arrival to its last append", registry=registry
        )
        Gauge("onuw_active", "1 while this process plays", registry=registry).set_function(
            lambda: self.status is Status.OK
        )

    def working(self) -> None:
        self.status, self._heard_at = Status.OK, loop_time()

    def warn(self, problem: str) -> None:
        """A problem that lasts is logged once in ten minutes."""
        if problem not in self._warned:
            self._warned[problem] = None
            log.warning(problem)

    def routes(self) -> list[web.RouteDef]:
        return [web.get("/healthz", self._health), web.get("/metrics", self._metrics)]

    async def _health(self, request: web.Request) -> web.Response:
        status = self.status
        if status is Status.OK and loop_time() - self._heard_at > _DEAF_SECONDS:
            status = Status.TELEGRAM_DOWN
        healthy = status in (Status.OK, Status.STANDBY)
        return web.json_response({"status": status}, status=200 if healthy else 503)

    async def _metrics(self, request: web.Request) -> web.Response:
        body = generate_latest(self._registry)
        return web.Response(body=body, headers={"Content-Type": CONTENT_TYPE_LATEST})
