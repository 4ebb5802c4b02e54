"""Telegram's own HTML parser, from TDLib, to check the emulator's parser and the bot's texts."""

import json
import os
from functools import cache

import pytest

from bot.emulator.formatting import place
from bot.emulator.markup import parse_html
from bot.emulator.wire import ApiError

_TYPES = {
    "BlockQuote": "blockquote",
    "CustomEmoji": "custom_emoji",
    "DateTime": "date_time",
    "ExpandableBlockQuote": "expandable_blockquote",
    "MentionName": "text_mention",
    "PreCode": "pre",
    "TextUrl": "text_link",
}
_DETAILS = ("user_id", "unix_time", "language", "custom_emoji_id")


def assert_telegram_accepts(texts):
    """Each text, such as a message's `html`, parses at Telegram just as in the emulator."""
    texts = set(texts)
    assert texts, "there is no text to check"
    for html in texts:
        parsed = by_telegram(html)
        assert not isinstance(parsed, str), f"Telegram refuses {html!r}: {parsed}"
        assert by_emulator(html) == parsed, html


def by_telegram(html):
    """The text and its entities, or else the reason for the refusal."""
    mode = {"@type": "textParseModeHTML"}
    request = {"@type": "parseTextEntities", "text": html, "parse_mode": mode}
    reply = json.loads(_tdlib().td_execute(json.dumps(request, ensure_ascii=False).encode()))
    if reply["@type"] == "error":
        return reply["message"].removeprefix("Can't parse entities: ")
    entities = []
    for entity in reply["entities"]:
        name = entity["type"]["@type"].removeprefix("textEntityType")
        entities.append(entity | entity["type"] | {"type": _TYPES.get(name, name.lower())})
    return reply["text"], _comparable(entities)


def by_emulator(html):
    try:
        text, spans = parse_html(html)
    except ApiError as error:
        return error.description.removeprefix("Bad Request: can't parse entities: ")
    entities = [span.fields | place(text, *span.bounds) for span in spans if span.fields]
    return text, _comparable(entities)


def _comparable(entities):
    return sorted(
        (each["offset"], each["length"], each["type"], *(each[n] for n in _DETAILS if n in each))
        for each in entities
    )


@cache
def _tdlib():
    try:
        import tdjson
    except ImportError:
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up("tdjson is not installed; it has no wheel for some platforms")
    tdjson.td_execute(b'{"@type": "setLogVerbosityLevel", "new_verbosity_level": 0}')
    return tdjson
