"""All that the server and its methods read and change."""

import asyncio
import math
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from bot.emulator.account import Account
from bot.emulator.chat import Chat, Kind
from bot.emulator.faults import Fault
from bot.emulator.message import Message
from bot.emulator.user import User
from bot.emulator.webhook import Webhook
from bot.emulator.wire import Json

SUPERGROUP_ID_BASE = -1_000_000_000_000


@dataclass(frozen=True, slots=True)
class Call:
    """Numbers and nested values in `params` are decoded. `status` is 0 for a call left hanging."""

    method: str
    params: Json
    status: int
    description: str
    at: float
    fault: Fault | None = None


class Telegram(Account):
    def __init__(
        self,
        clock: Callable[[], float],
        pacing: bool,
        privacy_mode: bool,
        answer_window: float,
        latency: float,
        record: bool,
    ) -> None:
        super().__init__(clock, pacing, privacy_mode, answer_window)
        self.latency = latency
        self.record = record
        self.token = f"{self.bot.id}:emulator-token-that-opens-nothing-0"
        self.calls: list[Call] = []
        self.rejected: list[Call] = []
        self.call_counts: Counter[str] = Counter()
        self.chats: dict[int, Chat] = {}
        # Command menus, by scope and language code.
        self.commands: dict[tuple[str, str], dict[str, str]] = {}
        # By language code, which is empty for all who have none of their own.
        self.descriptions: dict[str, str] = {}
        self.short_descriptions: dict[str, str] = {}
        self.webhook: Webhook | None = None
        self.webhook_asked_at = -math.inf
        self._closing_webhooks: list[asyncio.Task[None]] = []
        self._subscribers: list[Callable[[Message], object]] = []

    @property
    def pending(self) -> int:
        """How many updates the bot has yet to confirm."""
        return len(self.updates.pending) + (self.webhook.in_flight if self.webhook else 0)

    def group(
        self, title: str, forum: bool = False, admins: Iterable[User] = (), supergroup: bool = False
    ) -> Chat:
        """The bot is a member, but has not been told so. The first admin is the creator."""
        if forum or supergroup:
            chat_id = SUPERGROUP_ID_BASE - self.next_id()
            chat = self._chat(chat_id, "supergroup", title, forum, admins)
        else:
            chat = self._chat(-self.next_id(), "group", title, admins=admins)
        self.chats[chat.id] = chat
        return chat

    def private(self, user: User) -> Chat:
        if user.id not in self.chats:
            self.chats[user.id] = self._chat(user.id, "private", user.name)
        return self.chats[user.id]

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

    def _chat(
        self, chat_id: int, kind: Kind, title: str, forum: bool = False, admins: Iterable[User] = ()
    ) -> Chat:
        return Chat(self, chat_id, kind, title, forum, admins, self.announce, self.group)
