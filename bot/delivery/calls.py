"""A screen as calls to the Bot API."""

from typing import Any, NamedTuple

from telegram import (
    Bot,
    InlineKeyboardButton,
    InlineKeyboardMarkup,
    LinkPreviewOptions,
    Message,
    ReplyParameters,
)
from telegram.constants import ParseMode
from telegram.error import BadRequest

from bot.delivery.failures import Failure, classify
from bot.screens.markup import as_html
from bot.screens.screen import Screen

# A player's name can look like a link.
_NO_PREVIEW = LinkPreviewOptions(is_disabled=True)


class Ephemeral(NamedTuple):
    """A message in a group that one member alone sees. The library does not know of these yet."""

    chat: int
    receiver: int
    id: int


async def send(bot: Bot, chat: int, topic: int | None, screen: Screen) -> int:
    return (await _send(bot, chat, topic, screen)).message_id


async def send_ephemeral(
    bot: Bot, chat: int, topic: int | None, screen: Screen, receiver: int, query: str
) -> Ephemeral | int:
    """Unless the reply proves it private, this gives the id of a message that everyone sees."""
    address = {"receiver_user_id": receiver, "callback_query_id": query}
    message = await _send(bot, chat, topic, screen, ephemeral_message_parameters=address)
    match message.message_id, message.api_kwargs:
        case 0, {"ephemeral_message_id": int(number), "receiver_user": {"id": user}} if (
            user == receiver
        ):
            return Ephemeral(chat, receiver, number)
    return message.message_id


async def edit_ephemeral(bot: Bot, at: Ephemeral, screen: Screen) -> None:
    content = {
        "text": as_html(screen.text),
        "parse_mode": ParseMode.HTML,
        "reply_markup": _keyboard(screen),
        "link_preview_options": _NO_PREVIEW,
    }
    await bot.do_api_request("editEphemeralMessageText", _address(at) | content)


async def delete_ephemeral(bot: Bot, at: Ephemeral) -> None:
    await bot.do_api_request("deleteEphemeralMessage", _address(at))


def _address(at: Ephemeral) -> dict[str, Any]:
    return {"chat_id": at.chat, "receiver_user_id": at.receiver, "ephemeral_message_id": at.id}


async def _send(bot: Bot, chat: int, topic: int | None, screen: Screen, **extra: Any) -> Message:
    return await bot.send_message(
        chat,
        as_html(screen.text),
        parse_mode=ParseMode.HTML,
        reply_markup=_keyboard(screen),
        **placed(topic),
        disable_notification=screen.silent or None,
        link_preview_options=_NO_PREVIEW,
        api_kwargs=extra,
    )


def placed(topic: int | None) -> dict[str, Any]:
    """The arguments that put a message at a table. Only a reply stays among a post's comments."""
    if topic and topic < 0:
        return {"reply_parameters": ReplyParameters(-topic, allow_sending_without_reply=True)}
    return {"message_thread_id": topic}


async def edit(bot: Bot, chat: int, message: int, screen: Screen) -> bool:
    """False if the message is gone, or for any other reason must be sent anew."""
    try:
        await bot.edit_message_text(
            as_html(screen.text),
            chat,
            message,
            parse_mode=ParseMode.HTML,
            reply_markup=_keyboard(screen),
            link_preview_options=_NO_PREVIEW,
        )
    except BadRequest as error:
        if classify(error) is Failure.UNREACHABLE:
            raise
        return classify(error) is Failure.UNCHANGED
    return True


def _keyboard(screen: Screen) -> InlineKeyboardMarkup | None:
    rows = [
        [
            InlineKeyboardButton(text, callback_data=data, url=url, style=style)
            for text, data, url, style in row
        ]
        for row in screen.keyboard
    ]
    return InlineKeyboardMarkup(rows) if rows else None
