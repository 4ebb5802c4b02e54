"""Clears up old messages. A crash may lose this without harm, since a stale tap is answered."""

from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from functools import partial

from telegram import Bot
from telegram.constants import BulkRequestLimit
from telegram.error import BadRequest, ChatMigrated, Forbidden

from bot.delivery import calls
from bot.delivery.outbox import Job, Outbox
from bot.delivery.pace import Urgency
from bot.delivery.sent import Posted
from bot.screens.screen import Screen


class Tidier:
    def __init__(self, bot: Bot, outbox: Outbox) -> None:
        self._bot = bot
        self._outbox = outbox

    def delete(self, chat: int, message: int) -> None:
        self._queue(
            chat, message, Urgency.CONTROL, partial(self._bot.delete_message, chat, message)
        )

    def delete_all(self, chat: int, messages: Sequence[int]) -> None:
        for start in range(0, len(messages), BulkRequestLimit.MAX_LIMIT):
            batch = messages[start : start + BulkRequestLimit.MAX_LIMIT]
            call = partial(self._bot.delete_messages, chat, batch)
            self._queue(chat, batch[0], Urgency.SPARE, call)

    def shrink(self, chat: int, message: int, stub: Screen) -> None:
        call = partial(calls.edit, self._bot, chat, message, stub)
        self._queue(chat, message, Urgency.CONTROL, call)

    def retire(self, chat: int, posted: Posted) -> None:
        """Takes away its buttons, and all in its text that held only during its period."""
        if posted.afterwards:
            call = partial(calls.edit, self._bot, chat, posted.message, Screen(posted.afterwards))
            self._queue(chat, posted.message, Urgency.SPARE, call)
        else:
            self.take_buttons(chat, posted.message)

    def take_buttons(self, chat: int, message: int) -> None:
        call = partial(self._bot.edit_message_reply_markup, chat, message)
        self._queue(chat, message, Urgency.SPARE, call)

    def _queue(
        self, chat: int, message: int, urgency: Urgency, call: Callable[[], Awaitable[object]]
    ) -> None:
        async def attempt(_: int) -> bool:
            # In a chat that has moved, the same id is another message.
            with suppress(BadRequest, Forbidden, ChatMigrated):
                await call()
            return True

        if message:
            self._outbox.put(chat, ("tidy", message), Job(urgency, attempt, cosmetic=True))
