"""Gives each player a label that is visible, short, and like no other word at the table."""

from collections.abc import Iterable
from functools import cache
from itertools import count

import regex

from bot.intake.typed import folded, role_names
from bot.locales import ENGLISH, Words, words
from bot.screens import captions
from bot.screens.markup import visible
from bot.screens.roster import COMPUTER_MARK, place_name
from engine.places import CENTER

LONGEST_NAME = 24


def new_label(say: Words, name: str, seated: Iterable[str]) -> str:
    label = visible(name, LONGEST_NAME)
    if not folded(label):
        label = say("Player")
    if _is_reserved(say, label) or label.startswith(COMPUTER_MARK):
        label = f"~{label}"
    taken = set(map(folded, seated))
    numbered = (f"{label} {number}" for number in count(2))
    unique = label
    while folded(unique) in taken or _is_reserved(say, unique):
        unique = next(numbered)
    return unique


def _is_reserved(say: Words, label: str) -> bool:
    """Whether it reads as a role, a button, a center card, or a number that could mean one."""
    key = folded(label)
    core = regex.sub(r"[^\w+]", "", key)
    return not label.startswith("~") and (core in _reserved(say) or key.isdigit())


@cache
def _reserved(say: Words) -> frozenset[str]:
    names = [*CENTER, *role_names(say)]
    for language in (say, words(ENGLISH)):
        names += [language(caption) for caption in captions.FIXED]
        names += [place_name(language, place) for place in CENTER]
    return frozenset(map(folded, names))
