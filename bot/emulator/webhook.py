"""Posts updates to the bot's webhook, each again and again until it is answered with 200."""

import asyncio
import re
import time
from collections import deque
from collections.abc import Callable
from urllib.parse import urlsplit

import aiohttp

from bot.emulator.updates import Pending, UpdateQueue
from bot.emulator.wire import Json, malformed

LOOPBACK_HOSTS = ("127.0.0.1", "::1", "localhost")
SECRET_TOKEN = re.compile(r"[A-Za-z0-9_-]{0,256}")
FIRST_RETRY_SECONDS = 0.05
LONGEST_RETRY_SECONDS = 1.0
REPLY_TIMEOUT = aiohttp.ClientTimeout(sock_connect=10, sock_read=60)


def check_webhook(url: str, secret: str) -> None:
    try:
        address = urlsplit(url)
        is_local = address.hostname in LOOPBACK_HOSTS and address.port != 0
    except ValueError:
        raise malformed("invalid webhook URL specified") from None
    if address.scheme not in ("http", "https") or not is_local:
        raise malformed("bad webhook: the emulator posts only to HTTP addresses on loopback")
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
    ) -> None:
        self.url = url
        self.max_connections = max_connections
        self.in_flight = 0
        self.last_error: Json = {}
        self._queue = queue
        self._on_confirm = on_confirm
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
            pause = FIRST_RETRY_SECONDS
            while not self._queue.is_expired(lane[0]) and (error := await self._post(lane[0])):
                self.last_error = {"last_error_date": int(time.time()), "last_error_message": error}
                await asyncio.sleep(pause)
                pause = min(pause * 2, LONGEST_RETRY_SECONDS)
            lane.popleft()
            self.in_flight -= 1
            self._on_confirm()
        del self._lanes[key]

    async def _post(self, entry: Pending) -> str | None:
        """Gives what went wrong, if anything."""
        try:
            async with self._session.post(
                self.url, json=entry.update, allow_redirects=False
            ) as reply:
                await reply.read()
        except (aiohttp.ClientError, TimeoutError):
            return "Connection failed"
        if reply.status == 200:
            return None
        return f"Wrong response from the webhook: {reply.status} {reply.reason}"
