"""What is done once, in the process that `tests.processes` forks from, and not in each fork."""

import gc
from importlib import import_module

from bot.delivery import menu
from bot.locales import LANGUAGES, words
from tests.stand_ins import compiled_once

for name in ("tests.processes", "bot.cli.archive", "bot.cli.playground", "bot.cli.upkeep"):
    import_module(name)
menu.catalog = compiled_once
for language in LANGUAGES:
    compiled_once(language)
words("en").duration(1000)
gc.freeze()
