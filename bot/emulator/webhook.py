"""Posts updates to the bot's webhook, each again and again until it is answered with 200."""

import asyncio
import re
from collections import deque
from collections.abc import Callable, Iterator
from random import Random
from typing import NamedTuple
from urllib.parse import urlsplit

import aiohttp
from telegram.constants import SUPPORTED_WEBHOOK_PORTS

from bot.emulator.updates import Pending, UpdateQueue
from bot.emulator.wire import Json, malformed

LOOPBACK_HOSTS = ("127.0.0.1", "::1", "localhost")
SECRET_TOKEN = re.compile(r"[A-Za-z0-9_-]{0,256}")
FIRST_PAUSES = (0, 2, 4, 8, 16, 32)
LATER_PAUSES = (60, 120)
REPLY_TIMEOUT = aiohttp.ClientTimeout(sock_connect=10, sock_read=60)


class Failure(NamedTuple):
    description: str
    retry_after: int = 0


def check_webhook(url: str, secret: str) -> None:
    """Loopback passes on any port. Other hosts meet Telegram's rules, and are then refused too."""
    try:
        address = urlsplit(url)
        host, port = address.hostname, address.port
    except ValueError:
        raise malformed("invalid webhook URL specified") from None
    if not host or port == 0 or address.scheme not in ("http", "https"):
        raise malformed("invalid webhook URL specified")
    if host not in LOOPBACK_HOSTS:
        if address.scheme != "https":
            raise malformed("bad webhook: An HTTPS URL must be provided for webhook")
        if port and port not in SUPPORTED_WEBHOOK_PORTS:
            raise malformed("bad webhook: Webhook can be set up only on ports 80, 88, 443 or 8443")
        raise malformed("bad webhook: the emulator posts only to addresses on loopback")
    if not SECRET_TOKEN.fullmatch(secret):
        raise malformed("secret token contains unallowed characters")


class Webhook:
    """A lane (a chat's messages, or a person's taps) keeps its order; lanes overtake each other."""

    def __init__(
        self,
        queue: UpdateQueue,
        url: str,
        secret: str,
        max_connections: int,
        on_confirm: Callable[[], None],
        date: Callable[[], int],
    ) -> None:
        self.url = url
        self.secret = secret
        self.max_connections = max_connections
        self.in_flight = 0
        self.last_error: Json = {}
        self._queue = queue
        self._on_confirm = on_confirm
        self._date = date
        self._lanes: dict[int, deque[Pending]] = {}
        self._session = aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(limit=max_connections),
            headers={"X-Telegram-Bot-Api-Secret-Token": secret} if secret else None,
            timeout=REPLY_TIMEOUT,
        )
        self._task = asyncio.create_task(self._dispatch())

    def stop(self) -> asyncio.Task[None]:
        """Hands unconfirmed updates back at once. The task ends when the connections are shut."""
        self._task.cancel()
        unconfirmed = [entry for lane in self._lanes.values() for entry in lane]
        self._queue.pending.extendleft(sorted(unconfirmed, key=lambda entry: -entry.id))
        return asyncio.create_task(self._close())

    async def _close(self) -> None:
        await asyncio.wait([self._task])
        await self._session.close()

    async def _dispatch(self) -> None:
        async with asyncio.TaskGroup() as lanes:
            while True:
                self._queue.arrived.clear()
                while self._queue.pending:
                    entry = self._queue.pending.popleft()
                    self.in_flight += 1
                    if entry.lane not in self._lanes:
                        self._lanes[entry.lane] = deque()
                        lanes.create_task(self._deliver_lane(entry.lane))
                    self._lanes[entry.lane].append(entry)
                await self._queue.arrived.wait()

    async def _deliver_lane(self, key: int) -> None:
        lane = self._lanes[key]
        while lane:
            await self._deliver(lane[0])
            lane.popleft()
            self.in_flight -= 1
            self._on_confirm()
        del self._lanes[key]

    async def _deliver(self, entry: Pending) -> None:
        pauses = _pauses(entry.id)
        while not self._queue.is_expired(entry) and (failure := await self._post(entry)):
            self.last_error = {
                "last_error_date": self._date(),
                "last_error_message": failure.description,
            }
            await asyncio.sleep(failure.retry_after or next(pauses))

    async def _post(self, entry: Pending) -> Failure | None:
        try:
            async with self._session.post(
                self.url, json=entry.update, allow_redirects=False
            ) as reply:
                await reply.read()
        except (aiohttp.ClientError, TimeoutError):
            return Failure("Connection failed")
        if reply.status == 200:
            return None
        retry_after = reply.headers.get("Retry-After", "")
        return Failure(
            f"Wrong response from the webhook: {reply.status} {reply.reason}",
            int(retry_after) if retry_after.isdecimal() else 0,
        )


def _pauses(seed: int) -> Iterator[int]:
    yield from FIRST_PAUSES
    chance = Random(seed)
    while True:
        yield chance.randint(*LATER_PAUSES)
