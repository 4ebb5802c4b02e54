"""A message's text or caption, read from a call's parameters."""

from html import escape
from typing import NamedTuple

from telegram.constants import MessageLimit

from bot.emulator.formatting import parse_text
from bot.emulator.params import optional
from bot.emulator.state import Telegram
from bot.emulator.wire import Json, malformed


class Content(NamedTuple):
    text: str
    html: str
    entities: list[Json]


def read_text(
    telegram: Telegram, params: Json, too_long: str, longest: int = MessageLimit.MAX_TEXT_LENGTH
) -> Content:
    content = _read(telegram, params, "text")
    if not content.text.strip():
        raise malformed("message text is empty")
    if len(content.text) > longest:
        raise malformed(too_long)
    optional(optional(params, "link_preview_options", dict) or {}, "is_disabled", bool)
    return content


def read_caption(telegram: Telegram, params: Json) -> Content:
    caption = _read(telegram, params, "caption")
    if len(caption.text) > MessageLimit.CAPTION_LENGTH:
        raise malformed("message caption is too long")
    return caption


def _read(telegram: Telegram, params: Json, name: str) -> Content:
    if params.get("entities") or params.get("caption_entities"):
        raise malformed("the emulator takes formatting as HTML only")
    source = optional(params, name, str) or ""
    parse_mode = optional(params, "parse_mode", str) or ""
    text, entities = parse_text(source, parse_mode, telegram.users)
    return Content(text, source if parse_mode else escape(text), entities)
