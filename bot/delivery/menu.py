"""Registers the commands in Telegram's menu, in every language."""

import asyncio
import logging
from functools import partial

from telegram import Bot, BotCommandScopeAllPrivateChats, BotCommandScopeDefault

from bot.delivery.failures import Failure, classify
from bot.delivery.retries import retry
from bot.locales import ENGLISH, LANGUAGES, catalog
from bot.runtime.logs import reason
from bot.screens.guide import GROUP_MENU, PRIVATE_MENU

_ATTEMPTS = 3
_MENUS = ((BotCommandScopeDefault(), GROUP_MENU), (BotCommandScopeAllPrivateChats(), PRIVATE_MENU))

log = logging.getLogger(__name__)


async def register_menu(bot: Bot) -> None:
    for language in LANGUAGES:
        # Not `words`, which would keep every language and its locale data in memory.
        say = (await asyncio.to_thread(catalog, language)).gettext
        code = None if language == ENGLISH else language.partition("_")[0]
        for scope, menu in _MENUS:
            commands = [(command, say(purpose)) for command, purpose in menu.items()]
            try:
                await retry(
                    partial(bot.set_my_commands, commands, scope, code),
                    attempts=_ATTEMPTS,
                    when=lambda error: classify(error) is not Failure.REJECTED,
                )
            except Exception as error:
                log.warning("the command menu is not registered: %s", reason(error))
                return
