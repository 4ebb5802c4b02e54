"""Prints how many blocks of memory all unused languages keep, and then how many one in use does.

It is a program, since the process of a test has used every language.
"""

import asyncio
import gc
import sys
from types import SimpleNamespace
from unittest.mock import patch

from bot.delivery import menu
from bot.intake.reader import warm_up
from bot.intake.typed import read_places, read_roles
from bot.locales import closest_language, words
from bot.screens.settings import settings_page
from engine.settings import Settings


class NewBot:
    """Takes any call, and has no descriptions yet."""

    def __getattr__(self, _method):
        async def call(*_):
            return SimpleNamespace(description="", short_description="")

        return call


def use(language):
    say = words(closest_language(language))
    warm_up(language, alone=False)
    read_roles("seer and robber", say)
    settings_page(say, Settings(), "basic", "")


def start():
    asyncio.run(menu.register_menu(NewBot()))
    asyncio.run(menu.fill_in_descriptions(NewBot()))


def touch_every_language():
    start()
    settings_page(words("en"), Settings(), "basic", "language")
    read_places("and", {})


def blocks_kept_by(work):
    gc.collect()
    before = sys.getallocatedblocks()
    work()
    gc.collect()
    return sys.getallocatedblocks() - before


if __name__ == "__main__":
    use("en")
    # What the libraries keep from their first use is no language's.
    with patch.object(menu, "LANGUAGES", ["es"]):
        start()
    print(blocks_kept_by(touch_every_language), blocks_kept_by(lambda: use("de")))
