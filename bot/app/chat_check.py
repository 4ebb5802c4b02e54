"""`onuw doctor --chat`: each kind of call that a game makes, tried in one real group."""

import io
import time
from collections.abc import Awaitable, Callable
from functools import partial
from typing import TypeVar

from PIL import Image
from telegram import Bot, InlineKeyboardButton, InlineKeyboardMarkup, Message, MessageEntity
from telegram.constants import KeyboardButtonStyle, ParseMode
from telegram.error import ChatMigrated, RetryAfter

from bot.app.finding import Finding
from bot.delivery.failures import delay_after
from bot.delivery.retries import retry
from bot.runtime.logs import reason

T = TypeVar("T")

_ATTEMPTS = 3
_LONGEST_WAIT = 60
_TEXT = "<b>onuw doctor</b> is testing this group, and will delete its messages."
_BUTTON = InlineKeyboardButton("Test", callback_data="doctor", style=KeyboardButtonStyle.PRIMARY)
_KEYBOARD = InlineKeyboardMarkup([[_BUTTON]])
# By words in Telegram's reason. The first that matches is given.
_CURES = {
    "chat not found": "add the bot to the group, and check the id, which begins with a minus",
    "kicked": "add the bot to the group again",
    "not a member": "add the bot to the group",
    "topic_closed": "this check posts in the General topic, so open that",
    "photos": "the bot lacks the right to send photos",
    "documents": "the bot lacks the right to send files",
    "rights": "the bot lacks the right to send messages",
    "write": "the bot lacks the right to send messages",
}


async def chat_findings(bot: Bot, chat: int) -> list[Finding]:
    check = _ChatCheck(bot, chat)
    try:
        await check.run()
    finally:
        await check.clean_up()
    return check.findings


class _ChatCheck:
    def __init__(self, bot: Bot, chat: int) -> None:
        self._bot = bot
        self._chat = chat
        self._posted: list[Message] = []
        self.findings: list[Finding] = []

    async def run(self) -> None:
        bot, chat = self._bot, self._chat
        if not await self._try("reaching the group", partial(bot.get_chat_member, chat, bot.id)):
            return
        send = partial(bot.send_message, chat, parse_mode=ParseMode.HTML)
        if message := await self._post("a keyboard", partial(send, _TEXT, reply_markup=_KEYBOARD)):
            edit = partial(message.edit_text, parse_mode=ParseMode.HTML, reply_markup=_KEYBOARD)
            await self._try("an edit", partial(edit, f"{_TEXT} This is an edit."))
            await self._try_countdown(edit)
        await self._post("a picture", partial(bot.send_photo, chat, _picture()))
        await self._post("a file", partial(bot.send_document, chat, b"test", filename="onuw.txt"))

    async def clean_up(self) -> None:
        for message in self._posted:
            await self._try(f"deleting message {message.id}", message.delete)

    async def _try_countdown(self, edit: Callable[[str], Awaitable[Message | bool]]) -> None:
        countdown = f'<tg-time unix="{int(time.time()) + 60}" format="r">in a minute</tg-time>'
        shown = await self._try("a countdown", partial(edit, f"{_TEXT} It ends {countdown}."))
        if isinstance(shown, Message) and not shown.parse_entities([MessageEntity.DATE_TIME]):
            plain = "a countdown: it came back as plain text, so it will not tick"
            self.findings[-1] = Finding(False, plain, optional=True)

    async def _post(self, what: str, send: Callable[..., Awaitable[Message]]) -> Message | None:
        if message := await self._try(what, partial(send, disable_notification=True)):
            self._posted.append(message)
        return message

    async def _try(self, what: str, call: Callable[[], Awaitable[T]]) -> T | None:
        try:
            answer = await retry(call, attempts=_ATTEMPTS, when=_is_a_short_wait)
        except Exception as error:
            self.findings.append(Finding(False, f"{what}: {_explained(error)}"))
            return None
        self.findings.append(Finding(True, f"{what}: accepted"))
        return answer


def _is_a_short_wait(error: Exception) -> bool:
    """After any other failure the message may exist, and a second copy would be left behind."""
    return isinstance(error, RetryAfter) and delay_after(error, 1) <= _LONGEST_WAIT


def _explained(error: Exception) -> str:
    if isinstance(error, ChatMigrated):
        return f"the group has become a supergroup; use --chat {error.new_chat_id}"
    answer = reason(error)
    cure = next((cure for words, cure in _CURES.items() if words in answer.lower()), None)
    return f"{answer}; {cure}" if cure else answer


def _picture() -> bytes:
    file = io.BytesIO()
    Image.new("RGB", (320, 180), "midnightblue").save(file, "PNG")
    return file.getvalue()
