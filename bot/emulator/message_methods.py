"""The methods that send, edit and delete messages, and answer taps."""

from __future__ import annotations

from html import escape
from typing import TYPE_CHECKING, Literal, NamedTuple

from telegram.constants import CallbackQueryLimit, MessageLimit

from bot.emulator.access import check_may_post, reachable_chat, topic_of_thread
from bot.emulator.chat import Chat
from bot.emulator.formatting import parse_text, utf16_length
from bot.emulator.keyboard import Keyboard, parse_keyboard
from bot.emulator.message import Message
from bot.emulator.params import File, optional, required
from bot.emulator.uploads import read_upload
from bot.emulator.wire import Json, impossible, malformed

if TYPE_CHECKING:
    from bot.emulator.emulator import Emulator


class Content(NamedTuple):
    text: str
    html: str
    entities: list[Json]


def send_message(telegram: Emulator, params: Json) -> Json:
    return _send(telegram, params, _text(telegram, params, "message is too long"), {})


def send_photo(telegram: Emulator, params: Json) -> Json:
    return _send_file(telegram, params, "photo")


def send_document(telegram: Emulator, params: Json) -> Json:
    return _send_file(telegram, params, "document")


def edit_message_text(telegram: Emulator, params: Json) -> Json:
    content, keyboard = _text(telegram, params, "MESSAGE_TOO_LONG"), parse_keyboard(params)
    message = _message_to_edit(telegram, params)
    if message.file:
        raise malformed("there is no text in the message to edit")
    return _edit(message, content, keyboard)


def edit_message_reply_markup(telegram: Emulator, params: Json) -> Json:
    keyboard = parse_keyboard(params)
    message = _message_to_edit(telegram, params)
    return _edit(message, Content(message.text, message.html, message.entities), keyboard)


def delete_message(telegram: Emulator, params: Json) -> bool:
    chat = reachable_chat(telegram, params, even_if_upgraded=True)
    message = chat.message(required(params, "message_id", int))
    if message is None:
        raise impossible("message to delete not found")
    if not (message.from_bot or chat.kind == "private" or chat.bot_status == "administrator"):
        raise impossible("message can't be deleted")
    chat.delete(message)
    return True


def answer_callback_query(telegram: Emulator, params: Json) -> bool:
    text = optional(params, "text", str) or ""
    if utf16_length(text) > CallbackQueryLimit.ANSWER_CALLBACK_QUERY_TEXT_LENGTH:
        raise malformed("MESSAGE_TOO_LONG")
    alert = bool(optional(params, "show_alert", bool))
    telegram.taps.answer(required(params, "callback_query_id", str), text, alert)
    return True


def _content(telegram: Emulator, params: Json, name: str) -> Content:
    if params.get("entities") or params.get("caption_entities"):
        raise malformed("the emulator takes formatting as HTML only")
    source = optional(params, name, str) or ""
    parse_mode = optional(params, "parse_mode", str) or ""
    text, entities = parse_text(source, parse_mode, telegram.users)
    return Content(text, source if parse_mode else escape(text), entities)


def _text(telegram: Emulator, params: Json, too_long: str) -> Content:
    content = _content(telegram, params, "text")
    if not content.text.strip():
        raise malformed("message text is empty")
    if len(content.text) > MessageLimit.MAX_TEXT_LENGTH:
        raise malformed(too_long)
    optional(optional(params, "link_preview_options", dict) or {}, "is_disabled", bool)
    return content


def _send_file(telegram: Emulator, params: Json, kind: Literal["photo", "document"]) -> Json:
    caption = _content(telegram, params, "caption")
    if len(caption.text) > MessageLimit.CAPTION_LENGTH:
        raise malformed("message caption is too long")
    file, fields = read_upload(params, kind, f"file{telegram.next_id()}")
    return _send(telegram, params, caption, fields, file)


def _send(
    telegram: Emulator, params: Json, content: Content, fields: Json, file: File | None = None
) -> Json:
    keyboard = parse_keyboard(params)
    silent = bool(optional(params, "disable_notification", bool))
    chat = reachable_chat(telegram, params)
    thread = optional(params, "message_thread_id", int)
    topic = topic_of_thread(chat, thread) if thread else None
    if reply_to := _replied_message(chat, params):
        topic = topic or reply_to.topic
    check_may_post(chat, topic, f"{file.kind}s" if file else "text messages")
    _spend_pace(chat)
    message = Message(
        chat.next_message_id(),
        chat,
        telegram.bot,
        *content,
        keyboard=keyboard,
        topic=topic,
        reply_to=reply_to,
        file=file,
        silent=silent,
        other_fields=fields,
    )
    chat.append(message)
    return message.to_json()


def _replied_message(chat: Chat, params: Json) -> Message | None:
    if reply := optional(params, "reply_parameters", dict):
        message_id = required(reply, "message_id", int)
    elif old_style_id := optional(params, "reply_to_message_id", int):
        reply, message_id = params, old_style_id
    else:
        return None
    message = chat.message(message_id)
    if message is None and not optional(reply, "allow_sending_without_reply", bool):
        raise impossible("message to be replied not found")
    return message


def _message_to_edit(telegram: Emulator, params: Json) -> Message:
    chat = reachable_chat(telegram, params, even_if_upgraded=True)
    message = chat.message(required(params, "message_id", int))
    if message is None:
        raise impossible("message to edit not found")
    if not message.from_bot:
        raise malformed("message can't be edited")
    return message


def _edit(message: Message, content: Content, keyboard: Keyboard) -> Json:
    _spend_pace(message.chat)
    shown = (message.text, message.entities, message.keyboard)
    if (content.text, content.entities, keyboard) == shown:
        raise impossible(
            "message is not modified: specified new message content and reply markup are exactly"
            " the same as a current content and reply markup of the message"
        )
    message.text, message.html, message.entities = content
    message.keyboard = keyboard
    message.mark_edited()
    return message.to_json()


def _spend_pace(chat: Chat) -> None:
    if chat.telegram.pacing:
        chat.telegram.pace.spend(chat.id, is_group=chat.kind != "private")
