"""The methods that edit and delete messages, ordinary and ephemeral."""

from telegram.constants import BulkRequestLimit

from bot.emulator.access import reachable_chat, spend_pace
from bot.emulator.content import Content, read_caption, read_text
from bot.emulator.ephemeral import LONGEST_EDIT, addressed_message
from bot.emulator.keyboard import Keyboard, check_fits_chat, parse_keyboard
from bot.emulator.message import Message
from bot.emulator.params import required
from bot.emulator.state import Telegram
from bot.emulator.wire import Json, impossible, malformed

DELETABLE_SECONDS = 48 * 60 * 60


def edit_message_text(telegram: Telegram, params: Json) -> Json:
    content, keyboard = read_text(telegram, params, "MESSAGE_TOO_LONG"), parse_keyboard(params)
    message = _message_to_edit(telegram, params)
    _edit_text(message, content, keyboard)
    return message.to_json()


def edit_message_caption(telegram: Telegram, params: Json) -> Json:
    caption, keyboard = read_caption(telegram, params), parse_keyboard(params)
    message = _message_to_edit(telegram, params)
    if not message.file:
        raise malformed("there is no caption in the message to edit")
    _edit(message, caption, keyboard)
    return message.to_json()


def edit_message_reply_markup(telegram: Telegram, params: Json) -> Json:
    keyboard = parse_keyboard(params)
    message = _message_to_edit(telegram, params)
    _edit(message, None, keyboard)
    return message.to_json()


def delete_message(telegram: Telegram, params: Json) -> bool:
    chat = reachable_chat(telegram, params, even_if_upgraded=True)
    message = chat.message(required(params, "message_id", int))
    if message is None:
        raise impossible("message to delete not found")
    allowed = message.from_bot or chat.kind == "private" or chat.bot_status == "administrator"
    if not allowed or telegram.date() - message.date >= DELETABLE_SECONDS:
        raise impossible("message can't be deleted")
    chat.delete(message)
    return True


def delete_messages(telegram: Telegram, params: Json) -> bool:
    """Those that are not found are skipped."""
    chat = reachable_chat(telegram, params, even_if_upgraded=True)
    ids = required(params, "message_ids", list)
    if not 0 < len(ids) <= BulkRequestLimit.MAX_LIMIT:
        raise malformed("too many message identifiers specified" if ids else "message_ids is empty")
    for message_id in filter(chat.message, ids):
        delete_message(telegram, params | {"message_id": message_id})
    return True


def edit_ephemeral_message_text(telegram: Telegram, params: Json) -> bool:
    message = addressed_message(telegram, params, "edit")
    content = read_text(telegram, params, "MESSAGE_TOO_LONG", LONGEST_EDIT)
    _edit_text(message, content, parse_keyboard(params))
    return True


def edit_ephemeral_message_reply_markup(telegram: Telegram, params: Json) -> bool:
    _edit(addressed_message(telegram, params, "edit"), None, parse_keyboard(params))
    return True


def delete_ephemeral_message(telegram: Telegram, params: Json) -> bool:
    addressed_message(telegram, params, "delete").vanish()
    return True


def _message_to_edit(telegram: Telegram, params: Json) -> Message:
    chat = reachable_chat(telegram, params, even_if_upgraded=True)
    message = chat.message(required(params, "message_id", int))
    if message is None:
        raise impossible("message to edit not found")
    if not message.from_bot:
        raise malformed("message can't be edited")
    return message


def _edit_text(message: Message, content: Content, keyboard: Keyboard) -> None:
    if message.file:
        raise malformed("there is no text in the message to edit")
    _edit(message, content, keyboard)


def _edit(message: Message, content: Content | None, keyboard: Keyboard) -> None:
    check_fits_chat(keyboard, message.chat.kind)
    spend_pace(message.chat, message.receiver)
    if message.receiver and not message.chat.telegram.ephemeral.delivered:
        return
    content = content or Content(message.text, message.html, message.entities)
    shown = (message.text, message.entities, message.keyboard)
    if (content.text, content.entities, keyboard) == shown:
        raise impossible(
            "message is not modified: specified new message content and reply markup are exactly"
            " the same as a current content and reply markup of the message"
        )
    message.text, message.html, message.entities = content
    message.keyboard = keyboard
    message.mark_edited()
