"""The methods that send messages and answer taps."""

from typing import Literal

from telegram.constants import CallbackQueryLimit

from bot.emulator.access import check_may_post, reachable_chat, spend_pace, topic_of_thread
from bot.emulator.chat import Chat
from bot.emulator.content import Content, read_caption, read_text
from bot.emulator.ephemeral import read_address
from bot.emulator.formatting import utf16_length
from bot.emulator.keyboard import check_fits_chat, parse_keyboard
from bot.emulator.mentions import notified_by
from bot.emulator.message import Message
from bot.emulator.params import File, optional, required
from bot.emulator.state import Telegram
from bot.emulator.uploads import read_upload
from bot.emulator.wire import Json, impossible, malformed


def send_message(telegram: Telegram, params: Json) -> Json:
    return _send(telegram, params, read_text(telegram, params, "message is too long"), {})


def send_photo(telegram: Telegram, params: Json) -> Json:
    return _send_file(telegram, params, "photo")


def send_document(telegram: Telegram, params: Json) -> Json:
    return _send_file(telegram, params, "document")


def answer_callback_query(telegram: Telegram, params: Json) -> bool:
    text = optional(params, "text", str) or ""
    if utf16_length(text) > CallbackQueryLimit.ANSWER_CALLBACK_QUERY_TEXT_LENGTH:
        raise malformed("MESSAGE_TOO_LONG")
    alert = bool(optional(params, "show_alert", bool))
    url = optional(params, "url", str) or ""
    if url and not url.removeprefix("https://").startswith(f"t.me/{telegram.username}?start="):
        raise malformed("URL_INVALID")
    telegram.taps.answer(required(params, "callback_query_id", str), text, alert, url)
    return True


def _send_file(telegram: Telegram, params: Json, kind: Literal["photo", "document"]) -> Json:
    caption = read_caption(telegram, params)
    file, fields = read_upload(params, kind, f"file{telegram.next_id()}")
    return _send(telegram, params, caption, fields, file)


def _send(
    telegram: Telegram, params: Json, content: Content, fields: Json, file: File | None = None
) -> Json:
    keyboard = parse_keyboard(params)
    silent = bool(optional(params, "disable_notification", bool))
    chat = reachable_chat(telegram, params)
    check_fits_chat(keyboard, chat.kind)
    thread = optional(params, "message_thread_id", int)
    topic = topic_of_thread(chat, thread) if thread else None
    if reply_to := _replied_message(chat, params):
        topic = topic or reply_to.topic
    check_may_post(chat, topic, file)
    receiver, replaces = read_address(chat, params)
    spend_pace(chat, receiver)
    message = Message(
        chat,
        telegram.bot,
        *content,
        keyboard=keyboard,
        topic=topic,
        reply_to=reply_to,
        file=file,
        silent=silent,
        other_fields=fields,
        receiver=receiver,
        replaces=replaces,
    )
    if receiver:
        message.delivered = telegram.ephemeral.delivered
        chat.append_ephemeral(message)
    else:
        message.notified = notified_by(message)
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
