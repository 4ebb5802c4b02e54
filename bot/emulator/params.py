"""A call's parameters, alike whether they came as a query, a form, multipart or JSON."""

import json
import re
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Literal, TypeVar
from urllib.parse import parse_qsl

from aiohttp import web

from bot.emulator.wire import ApiError, Json, malformed

T = TypeVar("T")

# A form carries these as JSON text.
NOT_STRINGS = frozenset(
    {
        "allow_sending_without_reply", "allowed_updates", "cache_time", "chat_id", "commands",
        "disable_notification", "drop_pending_updates", "ephemeral_message_id",
        "ephemeral_message_parameters", "limit", "link_preview_options", "max_connections",
        "message_id", "message_ids", "message_thread_id", "offset", "receiver_user_id",
        "reply_markup", "reply_parameters", "reply_to_message_id", "scope", "show_alert", "timeout",
        "user_id",
    }
)  # fmt: skip
SURROGATE_ESCAPE = re.compile(r"\\u[dD][89a-fA-F]")
TYPE_NAMES = {int: "Number", str: "String", bool: "Boolean", list: "Array", dict: "Object"}


@dataclass(frozen=True, slots=True)
class File:
    kind: Literal["photo", "document"]
    name: str
    content: bytes = field(repr=False)


async def read_params(request: web.Request) -> Json:
    params: Json = dict(request.query) if request.query_string else {}
    try:
        params.update(await _read_body(request))
        _decode_nested_values(params)
    except web.HTTPRequestEntityTooLarge:
        raise ApiError(413, "Request Entity Too Large", bots_fault=True) from None
    except UnicodeError:
        raise malformed("strings must be encoded in UTF-8") from None
    except (ValueError, RecursionError):
        raise malformed("can't parse the request body") from None
    return params


def _decode_nested_values(params: Json) -> None:
    for name in NOT_STRINGS.intersection(params):
        if isinstance(params[name], str):
            # What does not decode stays text, and `optional` then names the field.
            with suppress(json.JSONDecodeError):
                params[name] = _decode_json(params[name])


def _decode_json(text: str) -> object:
    value = json.loads(text)
    if SURROGATE_ESCAPE.search(text):
        # JSON can spell half of a surrogate pair, on which this raises.
        json.dumps(value, ensure_ascii=False).encode()
    return value


async def _read_body(request: web.Request) -> Json:
    content_type = request.content_type
    if content_type == "multipart/form-data":
        return {
            name: File("document", part.filename, part.file.read())
            if isinstance(part, web.FileField)
            else part
            for name, part in (await request.post()).items()
        }
    body = (await request.read()).decode()
    if content_type != "application/json" or not body:
        return dict(parse_qsl(body, keep_blank_values=True, errors="strict"))
    fields = _decode_json(body)
    if not isinstance(fields, dict):
        raise ValueError("not an object")
    return fields


def optional(params: Json, name: str, kind: type[T]) -> T | None:
    value = params.get(name)
    if value is None or (value == "" and kind is not str):
        return None
    if type(value) is not kind:
        raise malformed(f'field "{name}" must be of type {TYPE_NAMES[kind]}')
    return value


def required(params: Json, name: str, kind: type[T]) -> T:
    value = optional(params, name, kind)
    if value is None:
        raise malformed(f"{name} is empty")
    return value
