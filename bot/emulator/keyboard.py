"""Inline keyboards: their limits, and finding a button as a person would."""

from collections.abc import Sequence
from dataclasses import dataclass

import regex
from telegram.constants import InlineKeyboardButtonLimit, InlineKeyboardMarkupLimit

from bot.emulator.formatting import clean
from bot.emulator.params import optional
from bot.emulator.wire import Json, malformed

LINK = regex.compile(r"(?:https?|tg)://\S+", regex.IGNORECASE)
# Telegram takes only HTTPS. Loopback is let through, since no certificate can be had for it.
APP_LINK = regex.compile(r"https://\S+|http://(?:127\.0\.0\.1|localhost)[:/]\S*")
STYLES = (None, "primary", "success", "danger")
WORD = regex.compile(r"[[\p{L}\p{N}]--\p{Extended_Pictographic}][\p{L}\p{N}\p{M}]*", regex.V1)
KEYCAP = regex.compile("[0-9]\ufe0f?\u20e3")


@dataclass(frozen=True, slots=True)
class Button:
    text: str
    data: str | None = None
    url: str | None = None
    style: str | None = None
    app: str | None = None

    def to_json(self) -> Json:
        button: Json = {"text": self.text}
        if self.data:
            button["callback_data"] = self.data
        if self.url:
            button["url"] = self.url
        if self.app:
            button["web_app"] = {"url": self.app}
        if self.style:
            button["style"] = self.style
        return button


Keyboard = list[list[Button]]


def parse_keyboard(params: Json) -> Keyboard:
    markup = optional(params, "reply_markup", dict) or {}
    if markup and "inline_keyboard" not in markup:
        raise malformed("inline keyboard expected")
    keyboard = []
    for row in optional(markup, "inline_keyboard", list) or []:
        if not isinstance(row, list):
            raise malformed('field "inline_keyboard" must be an Array of Arrays')
        if buttons := [button for button in map(_parse_button, row) if button.text]:
            keyboard.append(buttons)
    widths = [len(row) for row in keyboard]
    if (
        max(widths, default=0) > InlineKeyboardMarkupLimit.BUTTONS_PER_ROW
        or sum(widths) > InlineKeyboardMarkupLimit.TOTAL_BUTTON_NUMBER
    ):
        raise malformed("reply markup is too long")
    return keyboard


def check_fits_chat(keyboard: Keyboard, chat_kind: str) -> None:
    if chat_kind != "private" and any(button.app for row in keyboard for button in row):
        raise malformed("BUTTON_TYPE_INVALID")


def _parse_button(fields: object) -> Button:
    problem = "can't parse inline keyboard button: "
    if not isinstance(fields, dict):
        raise malformed(problem + "InlineKeyboardButton must be an Object")
    text, style = optional(fields, "text", str), optional(fields, "style", str)
    data, url = optional(fields, "callback_data", str), optional(fields, "url", str)
    if text is None:
        raise malformed(problem + 'Can\'t find field "text"')
    if style not in STYLES:
        raise malformed(problem + "Invalid button style specified")
    if url:
        if not LINK.fullmatch(url):
            raise malformed("BUTTON_URL_INVALID")
        return Button(clean(text), url=url, style=style)
    if web_app := optional(fields, "web_app", dict):
        app = optional(web_app, "url", str) or ""
        if not APP_LINK.fullmatch(app):
            raise malformed(f"Web App URL '{app}' is invalid: Only HTTPS links are allowed")
        return Button(clean(text), style=style, app=app)
    if not data:
        raise malformed(problem + "Text buttons are unallowed in the inline keyboard")
    if len(data.encode()) > InlineKeyboardButtonLimit.MAX_CALLBACK_DATA:
        raise malformed("BUTTON_DATA_INVALID")
    return Button(clean(text), data, style=style)


def buttons_labelled(buttons: Sequence[Button], label: str) -> list[Button]:
    """The closest matches: the label itself, else without emoji, else without a count too."""
    if exact := [button for button in buttons if button.text == label]:
        return exact
    if not (wanted := _words(label)):
        return []
    worded = [(button, _words(button.text)) for button in buttons]
    return [button for button, words in worded if words == wanted] or [
        button for button, words in worded if _same_but_for_a_count(words, wanted)
    ]


def _words(label: str) -> list[str]:
    return WORD.findall(KEYCAP.sub("", label))


def _same_but_for_a_count(words: list[str], wanted: list[str]) -> bool:
    return any(
        words[start : start + len(wanted)] == wanted
        and all(word.isdecimal() for word in words[:start] + words[start + len(wanted) :])
        for start in range(len(words))
    )
