"""Telegram's HTML, turned into clean text and entities."""

import re
import sys
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from bot.emulator.user import User
from bot.emulator.wire import ApiError, Json, malformed

ENTITY_TYPES = {
    "b": "bold", "strong": "bold", "i": "italic", "em": "italic", "u": "underline",
    "ins": "underline", "s": "strikethrough", "strike": "strikethrough", "del": "strikethrough",
    "a": "text_link", "code": "code", "pre": "pre", "blockquote": "blockquote",
    "tg-spoiler": "spoiler", "span": "spoiler", "tg-emoji": "custom_emoji", "tg-time": "date_time",
}  # fmt: skip
NAMED_CHARACTERS = {"lt": "<", "gt": ">", "amp": "&", "quot": '"'}
REFERENCE = re.compile(r"&(?:(lt|gt|amp|quot)(?![a-zA-Z])|#([0-9]{1,7})|#x([0-9a-fA-F]{1,6}));?")
TAG_NAME = re.compile(r"</?([^\s>]*)")
TAG_CLOSE = re.compile(r"\s*>")
ATTRIBUTE = re.compile(r"""\s+([^\s=>/"']+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|([\w.-]+)))?""")
MENTION = re.compile(r"tg://user\?id=([0-9]{1,19})")
LINK = re.compile(r"(?:https?|tg)://\S+", re.IGNORECASE)
TIME_FORMAT = re.compile(r"r|w?[dD]?[tT]?")
LONGEST_TIME_TEXT = 31
REMOVED = re.compile("[\r\u2028-\u202e]")
CONTROL = re.compile("[\x00-\x09\x0b-\x1f]")


@dataclass(slots=True)
class Span:
    """An entity while it is measured in code points."""

    tag: str
    fields: Json | None
    start: int
    end: int = 0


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
    text, spans = _parse_html(source, users.get)
    trimmed = text.strip(" \n")
    shift = len(text) - len(text.lstrip(" \n"))
    entities = []
    for span in spans:
        start, end = max(span.start - shift, 0), max(span.end - shift, 0)
        if span.fields and trimmed[start:end]:
            entities.append(span.fields | place(trimmed, start, end))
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


def _parse_html(source: str, find_user: Callable[[int], User | None]) -> tuple[str, list[Span]]:
    text = ""
    spans: list[Span] = []
    unclosed: list[Span] = []
    position = 0
    while name := TAG_NAME.search(source, position):
        at, tag = name.start(), name[1].lower()
        text += clean(_unescape(source[position:at]))
        position = name.end()
        if name[0].startswith("</"):
            if not unclosed:
                raise _unparsable("Unexpected end tag", source, at)
            if not (close := TAG_CLOSE.match(source, position)):
                raise _unparsable("Unclosed end tag", source, at)
            span = unclosed.pop()
            if tag and tag != span.tag:
                detail = f', expected "</{span.tag}>", found "</{tag}>"'
                raise _unparsable("Unmatched end tag", source, at, detail)
            span.end = len(text)
        else:
            if position == len(source):
                raise _unparsable("Unclosed start tag", source, at)
            if tag not in ENTITY_TYPES:
                raise _unparsable(f'Unsupported start tag "{tag}"', source, at)
            attributes = {}
            while found := ATTRIBUTE.match(source, position):
                attributes[found[1].lower()] = _unescape(found[2] or found[3] or found[4] or "")
                position = found.end()
            if not (close := TAG_CLOSE.match(source, position)):
                raise _unparsable("Unclosed start tag", source, at)
            if tag == "span" and attributes.get("class") != "tg-spoiler":
                raise _unparsable('Tag "span" must have class "tg-spoiler"', source, at)
            span = Span(tag, _entity_fields(tag, attributes, find_user), len(text))
            if tag == "code" and unclosed and unclosed[-1].tag == "pre":
                span.fields = None
                if language := attributes.get("class", "").partition("language-")[2]:
                    unclosed[-1].fields = {"type": "pre", "language": language}
            spans.append(span)
            unclosed.append(span)
        position = close.end()
    if unclosed:
        reason = f'Can\'t find end tag corresponding to start tag "{unclosed[-1].tag}"'
        raise malformed(f"can't parse entities: {reason}")
    return text + clean(_unescape(source[position:])), spans


def _entity_fields(
    tag: str, attributes: dict[str, str], find_user: Callable[[int], User | None]
) -> Json | None:
    """None where Telegram keeps the words and drops the entity."""
    fields: Json = {"type": ENTITY_TYPES[tag]}
    if tag == "a":
        address = attributes.get("href", "")
        if mention := MENTION.fullmatch(address):
            user = find_user(int(mention[1]))
            return {"type": "text_mention", "user": user.to_json()} if user else None
        return fields | {"url": address} if LINK.fullmatch(address) else None
    if tag == "blockquote" and "expandable" in attributes:
        return {"type": "expandable_blockquote"}
    if tag == "tg-emoji":
        if not attributes.get("emoji-id", "").isdecimal():
            raise malformed("can't parse entities: Invalid custom emoji identifier specified")
        fields["custom_emoji_id"] = attributes["emoji-id"]
    if tag == "tg-time":
        unix, time_format = attributes.get("unix", ""), attributes.get("format", "")
        if not TIME_FORMAT.fullmatch(time_format):
            raise malformed("can't parse entities: Invalid date format used")
        if not unix.isdecimal() or len(unix) > 10:
            return None
        fields |= {"unix_time": int(unix), "date_time_format": time_format}
    return fields


def _unescape(text: str) -> str:
    return REFERENCE.sub(_character, text)


def _character(reference: re.Match[str]) -> str:
    if reference[1]:
        return NAMED_CHARACTERS[reference[1]]
    code = int(reference[2]) if reference[2] else int(reference[3], 16)
    if 0xD800 <= code <= 0xDFFF:
        raise malformed(
            "can't parse entities: Text contains invalid Unicode characters after decoding"
            " HTML entities, check for unmatched surrogate code units"
        )
    return chr(code) if 0 < code < sys.maxunicode else reference[0]


def _unparsable(what: str, source: str, at: int, detail: str = "") -> ApiError:
    offset = len(source[:at].encode())
    return malformed(f"can't parse entities: {what} at byte offset {offset}{detail}")
