"""Tells Telegram the bot's commands and descriptions, in every language."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from functools import partial
from typing import TypeVar

from telegram import Bot, BotCommandScopeAllPrivateChats, BotCommandScopeDefault

from bot.delivery.failures import Failure, classify
from bot.delivery.retries import retry
from bot.locales import ENGLISH, LANGUAGES, catalog
from bot.runtime.logs import reason
from bot.screens.guide import GROUP_MENU, PRIVATE_MENU
from bot.screens.profile import DESCRIPTION, SHORT_DESCRIPTION

T = TypeVar("T")

_ATTEMPTS = 3
_MENUS = ((BotCommandScopeDefault(), GROUP_MENU), (BotCommandScopeAllPrivateChats(), PRIVATE_MENU))

log = logging.getLogger(__name__)


async def register_menu(bot: Bot) -> None:
    try:
        for language in LANGUAGES:
            say = await _translator(language)
            for scope, menu in _MENUS:
                commands = [(command, say(purpose)) for command, purpose in menu.items()]
                await _call(partial(bot.set_my_commands, commands, scope, _code(language)))
    except Exception as error:
        log.warning("the command menu is not registered: %s", reason(error))


async def fill_in_descriptions(bot: Bot) -> None:
    """Sets only those that are empty, so what the operator has written stays."""
    try:
        # English goes last: it is the default, which a read may give for a language that has none.
        for language in reversed(LANGUAGES):
            await _describe(bot, language)
    except Exception as error:
        log.info("the bot's descriptions are not set: %s", reason(error))


async def _describe(bot: Bot, language: str) -> None:
    code = _code(language)
    long = (await _call(partial(bot.get_my_description, code))).description
    short = (await _call(partial(bot.get_my_short_description, code))).short_description
    if long and short:
        return
    say = await _translator(language)
    if not long:
        await _call(partial(bot.set_my_description, say(DESCRIPTION), code))
    if not short:
        await _call(partial(bot.set_my_short_description, say(SHORT_DESCRIPTION), code))


async def _translator(language: str) -> Callable[[str], str]:
    # Not `words`, which would keep every language and its locale data in memory.
    return (await asyncio.to_thread(catalog, language)).gettext


def _code(language: str) -> str | None:
    return None if language == ENGLISH else language.partition("_")[0]


async def _call(call: Callable[[], Awaitable[T]]) -> T:
    return await retry(
        call, attempts=_ATTEMPTS, when=lambda error: classify(error) is not Failure.REJECTED
    )
