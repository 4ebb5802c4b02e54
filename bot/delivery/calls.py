"""A screen as calls to the Bot API."""

from telegram import Bot, InlineKeyboardButton, InlineKeyboardMarkup, LinkPreviewOptions
from telegram.constants import ParseMode
from telegram.error import BadRequest

from bot.delivery.failures import Failure, classify
from bot.screens.markup import as_html
from bot.screens.screen import Screen

# A player's name can look like a link.
_NO_PREVIEW = LinkPreviewOptions(is_disabled=True)


async def send(bot: Bot, chat: int, topic: int | None, screen: Screen) -> int:
    message = await bot.send_message(
        chat,
        as_html(screen.text),
        parse_mode=ParseMode.HTML,
        reply_markup=_keyboard(screen),
        message_thread_id=topic,
        disable_notification=screen.silent or None,
        link_preview_options=_NO_PREVIEW,
    )
    return message.message_id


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
