"""Answers to taps. They are not paced, and only the one who tapped sees them."""

import asyncio
import logging
from collections.abc import Callable, Hashable, Iterator
from functools import partial
from typing import NamedTuple

import regex
from cachetools import TTLCache
from telegram import Bot
from telegram.constants import CallbackQueryLimit

from bot.delivery.failures import Failure, classify, delay_after, will_pass
from bot.locales import Words
from bot.runtime.logs import reason
from bot.runtime.loop_time import loop_time
from bot.runtime.monitor import Monitor
from bot.screens.markup import PAGE_BREAK, as_plain, utf16_length
from eventstore.concurrency.tasks import Tasks

_LONGEST = CallbackQueryLimit.ANSWER_CALLBACK_QUERY_TEXT_LENGTH
_ATTEMPTS = 4
_LONGEST_WAIT = 5
_READING_SECONDS = 30
"""After this long, the next tap starts again from the first page."""
# Where a page may end: best after a line, else after a sentence, a word or any character.
_BREAKS = (
    r"[^\n]*\n|[^\n]+",
    r"(?s)(?:\u2068[^\u2069]*\u2069|.)+?(?:[.!?] +|[。！？]|\Z)",
    r"(?:\u2068[^\u2069]*\u2069|[^ ])+ *| +",
    r"\X",
)

AnswerText = str | Callable[[], str]
"""A function is called only when its pop-up is sent."""

log = logging.getLogger(__name__)


class _Popup(NamedTuple):
    text: str = ""
    stays: bool = False
    url: str | None = None


class Popups:
    def __init__(self, bot: Bot, tasks: Tasks, monitor: Monitor) -> None:
        self._bot = bot
        self._tasks = tasks
        self._monitor = monitor
        self._next_page: TTLCache[Hashable, int] = TTLCache(
            10_000, ttl=_READING_SECONDS, timer=loop_time
        )
        self.gate = asyncio.Lock()
        """Pop-ups pass it one at a time, in order. Whoever holds it keeps them waiting."""
        self.in_flight = 0

    def answer(self, query: str, reader: int, say: Words, text: AnswerText, *, stays: bool) -> None:
        """A text that is too long for one pop-up comes a page at a time, on repeated taps."""
        self._start(query, partial(self._page, reader, say, text, stays))

    def lead_to(self, query: str, url: str) -> None:
        """The app opens the link. Telegram takes only one of the form t.me/BOT?start=X."""
        self._start(query, partial(_Popup, url=url))

    def _page(self, reader: int, say: Words, text: AnswerText, stays: bool) -> _Popup:
        whole = worded(text)
        pages = paged(say, as_plain(whole))
        if len(pages) == 1:
            return _Popup(pages[0], stays)
        page = self._next_page.get((reader, whole), 0)
        self._next_page[reader, whole] = (page + 1) % len(pages)
        return _Popup(pages[page], stays=True)

    def _start(self, query: str, make: Callable[[], _Popup]) -> None:
        self.in_flight += 1
        self._tasks.start(self._send(query, make), "a pop-up")

    async def _send(self, query: str, make: Callable[[], _Popup]) -> None:
        try:
            # One at a time, so that the next poll sets out before a batch of these and not after.
            async with self.gate:
                await asyncio.sleep(0)
            await self._call(query, *_made(make))
        finally:
            self.in_flight -= 1

    async def _call(self, query: str, text: str, stays: bool, url: str | None) -> None:
        # A plain loop, since `retries.retry` would add about 5% to the cost of every tap.
        for attempt in range(1, _ATTEMPTS + 1):
            try:
                await self._bot.answer_callback_query(query, text or None, stays or None, url)
            except Exception as error:
                failure, wait = classify(error), delay_after(error, attempt)
                self._monitor.calls.labels(f"popup_{failure}").inc()
                if failure is Failure.REJECTED and "too old" not in reason(error):
                    self._monitor.warn(f"a pop-up was refused: {reason(error)}")
                if not will_pass(error) or wait > _LONGEST_WAIT:
                    return
                await asyncio.sleep(wait)
            else:
                self._monitor.calls.labels("popup_ok").inc()
                return


def _made(make: Callable[[], _Popup]) -> _Popup:
    """The tap has counted by now, so a bug in its wording must not leave the button spinning."""
    try:
        return make()
    except Exception:
        log.exception("a pop-up cannot be worded, and goes out empty")
        return _Popup()


def worded(text: AnswerText) -> str:
    return text if isinstance(text, str) else text()


def paged(say: Words, text: str) -> list[str]:
    if utf16_length(text) <= _LONGEST and PAGE_BREAK not in text:
        return [text]
    more = say("Tap again for more.")
    room = _LONGEST - utf16_length(f"\n(10/10) {more}")
    pages = []
    for part in text.split(PAGE_BREAK):
        pages.append("")
        for piece in _pieces(part, room, _BREAKS):
            if utf16_length((pages[-1] + piece).rstrip()) > room:
                pages.append("")
            pages[-1] += piece
    *earlier, last = (
        f"{page.strip()}\n({number}/{len(pages)})" for number, page in enumerate(pages, 1)
    )
    return [*(f"{page} {more}" for page in earlier), last]


def _pieces(text: str, room: int, breaks: tuple[str, ...]) -> Iterator[str]:
    for piece in regex.findall(breaks[0], text) if breaks else text:
        if utf16_length(piece.rstrip()) > room:
            yield from _pieces(piece, room, breaks[1:])
        else:
            yield piece
