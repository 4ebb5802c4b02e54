"""What is done once, in the process that `tests.processes` forks from, and not in each fork."""

import gc
from importlib import import_module
from pkgutil import iter_modules

from bot import cli
from bot.delivery import menu
from bot.locales import LANGUAGES, words
from tests.stand_ins import compiled_once

import_module("tests.processes")
for command in iter_modules(cli.__path__, "bot.cli."):
    import_module(command.name)
menu.catalog = compiled_once
for language in LANGUAGES:
    compiled_once(language)
words("en").duration(1000)
gc.freeze()
