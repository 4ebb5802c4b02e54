"""Telegram as a whole: one bot, its people and chats, and the server that the bot calls."""

import asyncio
import itertools
import math
import time
from collections import Counter
from collections.abc import Callable, Iterable
from typing import Self, TypeVar

from bot.emulator.chat import Chat
from bot.emulator.ephemeral import EphemeralRules
from bot.emulator.faults import Fault
from bot.emulator.message import Message
from bot.emulator.pacing import Pace
from bot.emulator.server import Call, Server
from bot.emulator.tap import OpenTaps
from bot.emulator.updates import UpdateQueue
from bot.emulator.user import User
from bot.emulator.waiting import Changes
from bot.emulator.webhook import Webhook
from bot.emulator.wire import Json

T = TypeVar("T")

BOT_ID = 4_000_000_001
# Real ids no longer fit in 32 bits, so none of ours does.
FIRST_ID = 5_000_000_001
SUPERGROUP_ID_BASE = -1_000_000_000_000


def loop_time() -> float:
    return asyncio.get_running_loop().time()


class Emulator:
    """Serves while it is entered with `async with`.

    `latency` is the round trip added to each call, and `answer_window` the seconds for which a tap
    can be answered. `record=False` leaves `calls` empty; `rejected` and `call_counts` are always
    kept. Assigning another `token` revokes the old one. Every limit and date follows `clock`,
    which is taken to show the time of day at the start.
    """

    def __init__(
        self,
        pacing: bool = False,
        latency: float = 0.0,
        privacy_mode: bool = False,
        record: bool = True,
        port: int = 0,
        answer_window: float = 15.0,
        clock: Callable[[], float] = loop_time,
    ) -> None:
        self.pacing = pacing
        self.latency = latency
        self.privacy_mode = privacy_mode
        self.record = record
        self.port = port
        self.clock = clock
        self.token = f"{BOT_ID}:emulator-token-that-opens-nothing-0"
        self.username = "onuw_emulated_bot"
        self.bot = User(BOT_ID, "Werewolf", username=self.username, is_bot=True)
        self.users = {BOT_ID: self.bot}
        self.chats: dict[int, Chat] = {}
        # Command menus, by scope and language code.
        self.commands: dict[tuple[str, str], dict[str, str]] = {}
        self.calls: list[Call] = []
        self.rejected: list[Call] = []
        self.call_counts: Counter[str] = Counter()
        self.changes = Changes()
        self.updates = UpdateQueue(clock, self.changes.announce)
        self.taps = OpenTaps(clock, answer_window)
        self.pace = Pace(clock)
        self.ephemeral = EphemeralRules()
        self.message_ids = itertools.count(1)
        self.webhook: Webhook | None = None
        self.webhook_asked_at = -math.inf
        self._clock_to_date = 0.0
        self._closing_webhooks: list[asyncio.Task[None]] = []
        self._subscribers: list[Callable[[Message], object]] = []
        self._ids = itertools.count(FIRST_ID)
        self._server = Server(self)

    async def __aenter__(self) -> Self:
        self._clock_to_date = time.time() - self.clock()
        self.port = await self._server.start(self.port)
        return self

    async def __aexit__(self, *exception: object) -> None:
        self.updates.end_poll()
        await self._server.stop()
        self.stop_webhook()
        await asyncio.gather(*self._closing_webhooks)

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}"

    @property
    def pending(self) -> int:
        """How many updates the bot has yet to confirm."""
        return len(self.updates.pending) + (self.webhook.in_flight if self.webhook else 0)

    def date(self) -> int:
        """The Unix time at Telegram, which a jump of the host's clock does not move."""
        return int(self._clock_to_date + self.clock())

    def next_id(self) -> int:
        return next(self._ids)

    def user(
        self,
        name: str,
        language: str | None = "en",
        last_name: str | None = None,
        username: str | None = None,
        is_bot: bool = False,
    ) -> User:
        user = User(self.next_id(), name, language, last_name, username, is_bot)
        self.users[user.id] = user
        return user

    def group(
        self, title: str, forum: bool = False, admins: Iterable[User] = (), supergroup: bool = False
    ) -> Chat:
        """The bot is a member, but has not been told so. The first admin is the creator."""
        if forum or supergroup:
            chat_id = SUPERGROUP_ID_BASE - self.next_id()
            chat = Chat(self, chat_id, "supergroup", title, forum, admins)
        else:
            chat = Chat(self, -self.next_id(), "group", title, admins=admins)
        self.chats[chat.id] = chat
        return chat

    def private(self, user: User) -> Chat:
        if user.id not in self.chats:
            self.chats[user.id] = Chat(self, user.id, "private", user.name)
        return self.chats[user.id]

    def push(self, update: Json) -> int:
        """Queues any update, and gives its id: the next one, unless it brings its own."""
        query = update.get("callback_query")
        if isinstance(query, dict) and "id" in query:
            self.taps.open(str(query["id"]), str(query.get("data", "")))
        return self.updates.push(update)

    def redeliver(self, update_id: int) -> None:
        self.updates.redeliver(update_id)

    def restart_update_ids(self, first_id: int) -> None:
        """As after an idle week: the queue is empty, and ids go on from anywhere."""
        self.updates.restart_ids(first_id)

    def inject(self, fault: Fault) -> Fault:
        self._server.inject(fault)
        return fault

    def clear_faults(self) -> None:
        self._server.clear_faults()

    def subscribe(self, callback: Callable[[Message], object]) -> Callable[[], None]:
        """Calls back with each message that is posted, edited or deleted. Gives the way to stop."""
        self._subscribers.append(callback)
        return lambda: self._subscribers.remove(callback)

    def announce(self, message: Message) -> None:
        for callback in tuple(self._subscribers):
            callback(message)
        self.changes.announce()

    def stop_webhook(self) -> None:
        if self.webhook:
            self._closing_webhooks.append(self.webhook.stop())
            self.webhook = None

    async def until(self, condition: Callable[[], T | None], timeout: float = 10) -> T:
        """Waits until `condition` gives something true, and gives that."""
        return await self.changes.until(condition, timeout)

    async def drained(self, timeout: float = 10) -> None:
        try:
            await self.until(lambda: not self.pending, timeout)
        except TimeoutError:
            raise TimeoutError(f"{self.pending} updates unconfirmed after {timeout} s") from None
