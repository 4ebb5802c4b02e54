"""What the bot sent, turned into clean text and entities."""

import re
from bisect import bisect_left
from collections.abc import Mapping

from bot.emulator.markup import parse_html
from bot.emulator.user import User
from bot.emulator.wire import Json, malformed

LONGEST_TIME_TEXT = 31
REMOVED = re.compile("[\r\u2028-\u202e]")
CONTROL = re.compile("[\x00-\x09\x0b-\x1f]")


def utf16_length(text: str) -> int:
    return len(text) if text.isascii() else len(text.encode("utf-16-le", "surrogatepass")) // 2


def clean(text: str) -> str:
    return CONTROL.sub(" ", REMOVED.sub("", text))


def place(text: str, start: int, end: int) -> Json:
    """Where `text[start:end]` is, as an entity says it."""
    return {"offset": utf16_length(text[:start]), "length": utf16_length(text[start:end])}


def parse_text(source: str, parse_mode: str, users: Mapping[int, User]) -> tuple[str, list[Json]]:
    if not parse_mode:
        return clean(source).strip(" \n"), []
    if parse_mode.lower() != "html":
        raise malformed("unsupported parse_mode")
    raw, spans = parse_html(source)
    text = clean(raw)
    trimmed = text.strip(" \n")
    shift = len(text) - len(text.lstrip(" \n"))
    removed = [hit.start() for hit in REMOVED.finditer(raw)]
    entities = []
    for span in spans:
        start, end = (max(at - bisect_left(removed, at) - shift, 0) for at in span.bounds)
        fields = span.fields
        if fields and "user_id" in fields:
            user = users.get(fields["user_id"])
            fields = {"type": "text_mention", "user": user.to_json()} if user else None
        if fields and trimmed[start:end]:
            entities.append(fields | place(trimmed, start, end))
    _check_times(entities)
    return trimmed, entities


def _check_times(entities: list[Json]) -> None:
    """Apps show such a time as plain words. The emulator refuses it, so that a test notices."""
    for time in (entity for entity in entities if entity["type"] == "date_time"):
        if time["length"] > LONGEST_TIME_TEXT:
            raise malformed(f"a tg-time covers at most {LONGEST_TIME_TEXT} UTF-16 units")
        if any(other is not time and _nests(time, other) for other in entities):
            raise malformed("a tg-time can't be nested, except in a blockquote")


def _nests(time: Json, other: Json) -> bool:
    start = max(time["offset"], other["offset"])
    end = min(time["offset"] + time["length"], other["offset"] + other["length"])
    return start < end and not other["type"].endswith("blockquote")
