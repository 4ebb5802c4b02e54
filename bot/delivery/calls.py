"""A screen as calls to the Bot API. Whatever its text holds, its buttons get through."""

import logging
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any, NamedTuple, TypeVar

from telegram import (
    Bot,
    InlineKeyboardButton,
    InlineKeyboardMarkup,
    LinkPreviewOptions,
    Message,
    ReplyParameters,
    WebAppInfo,
)
from telegram.constants import InlineKeyboardMarkupLimit, ParseMode
from telegram.error import BadRequest

from bot.delivery.failures import Failure, classify, is_about_text
from bot.runtime.logs import reason
from bot.screens.fitting import CAPTION, MESSAGE, PANEL, cut
from bot.screens.markup import as_html, as_plain
from bot.screens.screen import Screen

# A player's name can look like a link.
_NO_PREVIEW = LinkPreviewOptions(is_disabled=True)
_NO_WORDS = "🐺"

T = TypeVar("T")

log = logging.getLogger(__name__)


class Ephemeral(NamedTuple):
    """A message in a group that one member alone sees. The library does not know of these yet."""

    chat: int
    receiver: int
    id: int


async def send(bot: Bot, chat: int, topic: int | None, screen: Screen) -> int:
    def is_refusal(error: BadRequest) -> bool:
        return classify(error) is Failure.REJECTED

    message = await _ever_plainer(partial(_send, bot, chat, topic), screen, is_refusal)
    return message.message_id


async def send_photo(bot: Bot, chat: int, topic: int | None, photo: bytes, caption: Screen) -> int:
    message = await bot.send_photo(
        chat,
        photo,
        _html(caption, CAPTION) or None,
        parse_mode=ParseMode.HTML,
        reply_markup=_keyboard(caption),
        **placed(topic),
        disable_notification=caption.silent or None,
    )
    return message.message_id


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
        "text": _html(screen, PANEL),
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
        _html(screen, MESSAGE),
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
        await _ever_plainer(partial(_edit, bot, chat, message), screen, is_about_text)
    except BadRequest as error:
        if classify(error) is Failure.UNREACHABLE:
            raise
        return classify(error) is Failure.UNCHANGED
    return True


async def _edit(bot: Bot, chat: int, message: int, screen: Screen) -> None:
    await bot.edit_message_text(
        _html(screen, MESSAGE),
        chat,
        message,
        parse_mode=ParseMode.HTML,
        reply_markup=_keyboard(screen),
        link_preview_options=_NO_PREVIEW,
    )


async def _ever_plainer(
    call: Callable[[Screen], Awaitable[T]], screen: Screen, is_refusal: Callable[[BadRequest], bool]
) -> T:
    """After a refusal it tries the beginning of the text with no styles, and then only buttons."""
    plainer = [cut(as_plain(screen.text), CAPTION)]
    if screen.keyboard:
        plainer.append(_NO_WORDS)
    for text in plainer:
        try:
            return await call(screen)
        except BadRequest as error:
            if not is_refusal(error):
                raise
            log.warning("Telegram refused a message (%s); trying a plainer one", reason(error))
        screen = screen._replace(text=text)
    return await call(screen)


def _html(screen: Screen, most: int) -> str:
    text = cut(screen.text, most)
    if text != screen.text:
        log.warning("a message was longer than %d characters, and has been cut", most)
    return as_html(text)


def _keyboard(screen: Screen) -> InlineKeyboardMarkup | None:
    """A row that is too wide goes on in the next, and the buttons past the limit are left out."""
    width: int = InlineKeyboardMarkupLimit.BUTTONS_PER_ROW
    room: int = InlineKeyboardMarkupLimit.TOTAL_BUTTON_NUMBER
    rows = []
    for row in screen.keyboard:
        buttons = [
            InlineKeyboardButton(
                text,
                callback_data=data,
                url=url,
                style=style,
                web_app=WebAppInfo(app) if app else None,
            )
            for text, data, url, style, app in row[:room]
        ]
        room -= len(buttons)
        rows += [buttons[start : start + width] for start in range(0, len(buttons), width)]
    return InlineKeyboardMarkup(rows) if rows else None
