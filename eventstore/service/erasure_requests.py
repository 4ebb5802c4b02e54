"""Lets blocked people ask to be erased, without letting them use the bot to make noise."""

from cachetools import TTLCache

from engine.settings import MINUTE
from eventstore.service.clock import Clock

_REMEMBERED = 10_000


class ErasureRequests:
    def __init__(self, clock: Clock) -> None:
        self._askers: TTLCache[int, None] = TTLCache(_REMEMBERED, MINUTE, timer=clock.now)
        self._chats: TTLCache[int, None] = TTLCache(_REMEMBERED, MINUTE, timer=clock.now)

    def hear(self, user: int, chat: int, *, confirmed: bool) -> bool:
        """False for somebody who was asked to confirm less than a minute ago, and has not."""
        if not confirmed and user in self._askers:
            return False
        self._askers[user] = self._chats[chat] = None
        return True

    def awaits_answer(self, chat: int) -> bool:
        """Whether the chat may be written to although it is blocked."""
        return chat in self._chats
