"""Messages that answer somebody once, and that a crash may lose without harm."""

from collections.abc import Awaitable, Callable, Hashable
from dataclasses import dataclass
from typing import NamedTuple

from telegram import Bot

from bot.delivery import calls
from bot.delivery.outbox import Job, Outbox
from bot.delivery.pace import Urgency
from bot.screens.screen import Screen

_MOST_MERGED = 5


class Address(NamedTuple):
    chat: int
    topic: int | None = None


@dataclass
class _Posting:
    bot: Bot
    topic: int | None
    screen: Screen

    async def __call__(self, chat: int) -> bool:
        await calls.send(self.bot, chat, self.topic, self.screen)
        return True


class Replies:
    def __init__(self, bot: Bot, outbox: Outbox) -> None:
        self._bot = bot
        self._outbox = outbox

    def send(self, to: Address, screen: Screen, about: Hashable = None) -> None:
        """It replaces a waiting reply that is `about` the same thing, or that says the same."""
        job = Job(Urgency.REPLY, _Posting(self._bot, to.topic, screen))
        self._outbox.put(to.chat, (to.topic, about or screen.text), job)

    def insist(self, to: Address, screen: Screen, then: Callable[[], Awaitable[None]]) -> None:
        """It outlasts an outage. `then` follows once it is sent or refused."""

        async def call(chat: int) -> bool:
            await calls.send(self._bot, chat, to.topic, screen)
            await then()
            return True

        job = Job(Urgency.REPLY, call, lambda _: then(), outlasts_outages=True)
        self._outbox.put(to.chat, (to.topic, screen.text), job)

    def correct(self, to: Address, screen: Screen) -> None:
        """Answer a wrong command. Such answers that wait together go out as one message."""
        waiting = self._outbox.waiting(to.chat, (to.topic, "corrections"))
        if waiting and isinstance(waiting.call, _Posting):
            earlier = waiting.call.screen
            texts = list(dict.fromkeys([*earlier.text.split("\n\n"), screen.text]))
            screen = Screen("\n\n".join(texts[-_MOST_MERGED:]), screen.keyboard or earlier.keyboard)
        self.send(to, screen._replace(silent=True), "corrections")

    def edit(self, to: Address, message: int, screen: Screen) -> None:
        async def call(chat: int) -> bool:
            if chat != to.chat or not await calls.edit(self._bot, chat, message, screen):
                self.send(Address(chat, to.topic), screen)
            return True

        self._outbox.put(to.chat, message, Job(Urgency.CONTROL, call))
