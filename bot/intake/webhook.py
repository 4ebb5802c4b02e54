"""Updates by webhook. Telegram hears 200, and so stops repeating one, only once it is stored."""

import asyncio
import hmac
import json
import logging
from http import HTTPStatus

from aiohttp import web
from telegram import Bot

from bot.clocks import Clocks
from bot.delivery.failures import delay_after
from bot.intake.dispatcher import Dispatcher
from bot.intake.incoming import ALLOWED_UPDATES
from bot.monitor import Monitor
from bot.tasks import FATAL, Tasks
from eventstore.locks import Locks

MOST_BODY_BYTES = 2**20

_SECRET_HEADER = "X-Telegram-Bot-Api-Secret-Token"
_TICK_SECONDS = 0.5
_BACKLOG_SECONDS = 30
"""How long a start waits at most for the updates that Telegram has been holding."""

log = logging.getLogger(__name__)


def _secret(token: str) -> str:
    """Derived, so that every process with this token expects the same one."""
    return hmac.new(token.encode(), b"webhook", "sha256").hexdigest()


class Webhook:
    def __init__(
        self,
        bot: Bot,
        url: str,
        dispatcher: Dispatcher,
        clocks: Clocks,
        tasks: Tasks,
        monitor: Monitor,
    ) -> None:
        self._bot = bot
        self._url = url
        self._dispatcher = dispatcher
        self._clocks = clocks
        self._tasks = tasks
        self._monitor = monitor
        self._locks = Locks()
        self._in_hand: set[asyncio.Task[object]] = set()

    async def run(self) -> None:
        await self._register()
        await self._await_backlog()
        while True:
            await self._clocks.caught_up(_TICK_SECONDS)
            self._monitor.working()
            await asyncio.sleep(_TICK_SECONDS)

    async def finish(self, running: asyncio.Task[object]) -> None:
        running.cancel()
        await asyncio.wait([running, *self._in_hand])

    async def receive(self, update: dict[str, object]) -> bool:
        """Whether it is stored."""
        task = self._tasks.start(self._handle(update), "an update")
        self._in_hand.add(task)
        task.add_done_callback(self._in_hand.discard)
        await asyncio.wait([task])
        return not task.cancelled() and task.exception() is None

    async def _handle(self, update: dict[str, object]) -> None:
        async with self._locks[update["update_id"]]:
            await self._dispatcher.handle([update])

    async def _register(self) -> None:
        secret, failures = _secret(self._bot.token), 0
        while True:
            try:
                await self._bot.set_webhook(
                    self._url, allowed_updates=ALLOWED_UPDATES, secret_token=secret
                )
            except FATAL:
                raise
            except Exception as error:
                failures += 1
                if failures == 2:
                    log.warning("Telegram does not take ONUW_WEBHOOK_URL (%s); trying again", error)
                await asyncio.sleep(delay_after(error, failures))
            else:
                return

    async def _await_backlog(self) -> None:
        for _ in range(int(_BACKLOG_SECONDS / _TICK_SECONDS)):
            try:
                if not (await self._bot.get_webhook_info()).pending_update_count:
                    return
            except Exception:
                return
            await asyncio.sleep(_TICK_SECONDS)


class WebhookDoor:
    """The HTTP side, which outlives each shift and turns updates away between them."""

    def __init__(self, token: str) -> None:
        self._secret = _secret(token).encode()
        self.webhook: Webhook | None = None

    def routes(self) -> list[web.RouteDef]:
        # Any path: a proxy may have changed it, and the secret is what counts.
        return [web.post("/{path:.*}", self._post)]

    async def _post(self, request: web.Request) -> web.Response:
        offered = request.headers.get(_SECRET_HEADER, "").encode(errors="replace")
        if not hmac.compare_digest(offered, self._secret):
            return web.Response(status=HTTPStatus.FORBIDDEN)
        try:
            update = json.loads(await request.read())
        except (ValueError, RecursionError):
            update = None
        if not isinstance(update, dict) or not isinstance(update.get("update_id"), int):
            return web.Response(status=HTTPStatus.BAD_REQUEST)
        stored = self.webhook is not None and await self.webhook.receive(update)
        return web.Response(status=HTTPStatus.OK if stored else HTTPStatus.SERVICE_UNAVAILABLE)
