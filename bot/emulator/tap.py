"""A press of a button, and the pop-up that answers it."""

import asyncio
from collections import OrderedDict
from collections.abc import Callable
from dataclasses import dataclass, field

from bot.emulator.wire import impossible

EPHEMERAL_WINDOW = 15


@dataclass(eq=False, slots=True)
class Tap:
    id: str
    data: str
    chat_id: int | None
    user_id: int | None
    message_id: int
    made_at: float
    update_id: int | None = None
    text: str = ""
    alert: bool = False
    url: str = ""
    """The link that the answer made the app open."""
    answered_at: float | None = None
    _arrived: asyncio.Event = field(default_factory=asyncio.Event, repr=False)

    @property
    def answered(self) -> bool:
        return self.answered_at is not None

    async def answer(self, timeout: float = 10) -> str:
        """Waits for the bot's answer, and gives the pop-up's text."""
        if not self.answered:
            try:
                async with asyncio.timeout(timeout):
                    await self._arrived.wait()
            except TimeoutError:
                raise TimeoutError(f"no answer to the tap {self.data!r} in {timeout} s") from None
        return self.text

    def show(self, text: str, alert: bool, url: str, at: float) -> None:
        self.text, self.alert, self.url, self.answered_at = text, alert, url, at
        self._arrived.set()


class OpenTaps:
    """The taps that the bot may still answer, each once, or send an ephemeral message for."""

    def __init__(self, clock: Callable[[], float], answer_window: float) -> None:
        self._clock = clock
        self._answer_window = answer_window
        self._taps: OrderedDict[str, Tap] = OrderedDict()

    def open(
        self,
        query_id: str,
        data: str,
        chat_id: int | None = None,
        user_id: int | None = None,
        message_id: int = 0,
    ) -> Tap:
        while self._taps and self._is_spent(next(iter(self._taps.values()))):
            self._taps.popitem(last=False)
        tap = self._taps[query_id] = Tap(
            query_id, data, chat_id, user_id, message_id, self._clock()
        )
        return tap

    def recent(self, query_id: str) -> Tap | None:
        """The tap, while an ephemeral message may follow it."""
        tap = self._taps.get(query_id)
        return tap if tap and self._is_within(tap, EPHEMERAL_WINDOW) else None

    def chat_of(self, query_id: str) -> int | None:
        tap = self._taps.get(query_id)
        return tap.chat_id if tap else None

    def answer(self, query_id: str, text: str, alert: bool, url: str) -> None:
        tap = self._taps.get(query_id)
        if tap is None or not self._is_answerable(tap):
            raise impossible("query is too old and response timeout expired or query ID is invalid")
        tap.show(text, alert, url, self._clock())

    def _is_within(self, tap: Tap, seconds: float) -> bool:
        return self._clock() - tap.made_at <= seconds

    def _is_answerable(self, tap: Tap) -> bool:
        return not tap.answered and self._is_within(tap, self._answer_window)

    def _is_spent(self, tap: Tap) -> bool:
        return not (self._is_answerable(tap) or self._is_within(tap, EPHEMERAL_WINDOW))
