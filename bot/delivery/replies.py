"""Messages that answer somebody once, and that a crash may lose without harm."""

from collections.abc import Awaitable, Callable, Hashable
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from cachetools import LRUCache
from telegram import Bot

from bot.delivery import calls
from bot.delivery.outbox import Job, Outbox
from bot.delivery.pace import Urgency
from bot.delivery.tidying import Tidier
from bot.screens.fitting import MESSAGE, length
from bot.screens.markup import paragraphs
from bot.screens.screen import Screen
from eventstore.service.games import Change
from eventstore.service.handle import GameHandle

_MOST_MERGED = 5
_REMEMBERED_GAMES = 20_000


class Address(NamedTuple):
    chat: int
    topic: int | None = None


@dataclass
class _Posting:
    bot: Bot
    topic: int | None
    screen: Screen
    posted: Callable[[int, int], None] | None = None
    """It is given the chat and the message."""

    async def __call__(self, chat: int) -> bool:
        message = await calls.send(self.bot, chat, self.topic, self.screen)
        if self.posted:
            self.posted(chat, message)
        return True


class _Offer(NamedTuple):
    """A correction whose buttons are good for one period of a game."""

    period: str
    chat: int
    message: int


class Replies:
    def __init__(self, bot: Bot, outbox: Outbox) -> None:
        self._bot = bot
        self._outbox = outbox
        self._tidier = Tidier(bot, outbox)
        self._offers: LRUCache[str, list[_Offer]] = LRUCache(_REMEMBERED_GAMES)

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

    def correct(self, to: Address, screen: Screen, game: GameHandle | None = None) -> None:
        """Answer a wrong command. Such answers that wait together go out as one message.

        One with buttons goes alone, and loses them when the present period of `game` ends.
        """
        key: Hashable = (to.topic, screen if screen.keyboard else "corrections")
        waiting = self._outbox.waiting(to.chat, key)
        if waiting and isinstance(waiting.call, _Posting) and not screen.keyboard:
            screen = _merged(waiting.call.screen, screen)
        posted = None
        if game and screen.keyboard:
            posted = partial(self._note_offer, game.id, game.period)
        posting = _Posting(self._bot, to.topic, screen._replace(silent=True), posted)
        self._outbox.put(to.chat, key, Job(Urgency.REPLY, posting))

    def game_changed(self, game: GameHandle, change: Change) -> None:
        for offer in self._offers.pop(game.id, []):
            if offer.period == game.period and change is not Change.CLOSED:
                self._note_offer(game.id, *offer)
            else:
                self._tidier.take_buttons(offer.chat, offer.message)

    def _note_offer(self, game_id: str, period: str, chat: int, message: int) -> None:
        self._offers.setdefault(game_id, []).append(_Offer(period, chat, message))

    def edit(self, to: Address, message: int, screen: Screen) -> None:
        async def call(chat: int) -> bool:
            if chat != to.chat or not await calls.edit(self._bot, chat, message, screen):
                self.send(Address(chat, to.topic), screen)
            return True

        self._outbox.put(to.chat, message, Job(Urgency.CONTROL, call))


def _merged(earlier: Screen, latest: Screen) -> Screen:
    """The oldest answers give way."""
    texts = [text for text in earlier.text.split("\n\n") if text != latest.text]
    texts = [*texts, latest.text][-_MOST_MERGED:]
    while len(texts) > 1 and length(paragraphs(*texts)) > MESSAGE:
        del texts[0]
    return Screen(paragraphs(*texts))
