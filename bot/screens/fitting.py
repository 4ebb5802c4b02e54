"""Makes a text fit one of Telegram's limits, by leaving out whole parts of it."""

from collections.abc import Sequence
from typing import NamedTuple

from telegram.constants import CallbackQueryLimit, MessageLimit

from bot.screens.markup import as_plain, lines, paragraphs, utf16_length

MESSAGE: int = MessageLimit.MAX_TEXT_LENGTH
CAPTION: int = MessageLimit.CAPTION_LENGTH
POPUP: int = CallbackQueryLimit.ANSWER_CALLBACK_QUERY_TEXT_LENGTH
PANEL = 1024
"""Telegram has been reported to refuse a longer edit of a message that one member alone sees."""


class Part(NamedTuple):
    """One or more whole lines."""

    text: str | None
    rank: int = 0
    """The highest rank gives way first, and within a rank the last part. Rank 0 always stays."""
    shorter: str | None = None
    """What stands in its place once it has given way."""


Paragraph = Sequence[Part | str | None]


def fitted(*wanted: Paragraph, most: int = MESSAGE) -> str:
    """The paragraphs as one text of at most `most` characters, however Telegram counts them.

    If even the parts of rank 0 are too long, the text loses its styles and its end.
    """
    parts = [[each if isinstance(each, Part) else Part(each) for each in row] for row in wanted]
    texts = [[part.text for part in row] for row in parts]
    giving_way = sorted(
        (part.rank, row, column)
        for row, paragraph in enumerate(parts)
        for column, part in enumerate(paragraph)
        if part.rank and part.text
    )
    while length(text := paragraphs(*(lines(*row) for row in texts))) > most:
        if not giving_way:
            return cut(text, most)
        _, row, column = giving_way.pop()
        texts[row][column] = parts[row][column].shorter
    return text


def length(text: str) -> int:
    """Without its styles, and in UTF-16 units, which are never fewer than Telegram's count."""
    return utf16_length(as_plain(text))


def cut(text: str, most: int) -> str:
    """The text itself if it fits, and otherwise its beginning, with no styles."""
    if length(text) <= most:
        return text
    units = as_plain(text).encode("utf-16-le")[: 2 * (most - 1)]
    return units.decode("utf-16-le", errors="ignore").rstrip() + "…"
