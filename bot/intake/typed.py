"""Reads what people type: a command, then names of roles and players."""

import unicodedata
from collections.abc import Iterator, Mapping
from functools import cache

import regex

from bot.locales import ENGLISH, Words, words
from bot.screens.cast import Cast, role_name
from bot.screens.markup import visible
from engine.deck import KEYS, Deck
from engine.places import CENTER, Place
from engine.roles import ROLES
from engine.state import State

MOST_TYPED = 600
"""Characters after a command. Every role's name in a row is less."""

_COMMAND = regex.compile(r"(?s)[\s\p{Cf}]*([/.]?)([A-Za-z]+)(?:@(\w+))?(?:\s+(.*))?")
_BARE = "wjoin"
_SEPARATORS = regex.compile(r"[\s,;，、،]+")
_IGNORED = regex.compile(r"[\p{DI}\p{Mn}\s,;，、،_-]")
# Cyrillic and Greek letters that look Latin.
_LOOKALIKES = str.maketrans("авекмнорстухіјѕαβεζηικμνορτυχ", "abekmhopctyxijsabezhikmnoptyx")
_MOST_WORDS_IN_A_NAME = 13
_SHORTEST_PREFIX = 4


class UnknownWord(Exception):
    def __init__(self, word: str) -> None:
        super().__init__()
        self.word = visible(word, 24) or "?"


def read_command(text: str, username: str) -> tuple[str, str] | None:
    """The command in lower case, and what follows it."""
    found = _COMMAND.fullmatch(text.rstrip())
    if not found:
        return None
    prefix, verb, addressee, rest = found.groups("")
    if addressee and addressee.lower() != username.lower():
        return None
    if not prefix and (verb.lower() != _BARE or rest):
        return None
    return verb.lower(), rest[: MOST_TYPED + 1]


def folded(text: str) -> str:
    """The same for texts that differ only in case, accents, spacing or look-alike letters."""
    plain = _IGNORED.sub("", unicodedata.normalize("NFKD", text).casefold())
    digits = regex.sub(r"\d", lambda digit: str(unicodedata.digit(digit[0], 0)), plain)
    return digits.translate(_LOOKALIKES)


@cache
def role_names(say: Words) -> dict[str, str]:
    """Each role by its folded names, in English and in this language."""
    names = {"wolf": "werewolf", "wolves": "werewolf", "werewolves": "werewolf"}
    names |= {folded(card) + "s": card for card in ROLES}
    for language in (words(ENGLISH), say):
        names |= {folded(role_name(language, card)): card for card in ROLES}
    return names


def read_roles(text: str, say: Words) -> Deck:
    """Names of roles, or their keys in a row, such as `WWSRT`."""
    cards: list[str] = []
    for word, card in matches(text, role_names(say)):
        begun = {card for name, card in role_names(say).items() if name.startswith(folded(word))}
        if card:
            cards.append(card)
        elif len(word) >= _SHORTEST_PREFIX and len(begun) == 1:
            cards.extend(begun)
        elif KEYS.keys() >= set(word.upper()):
            cards.extend(KEYS[key] for key in word.upper())
        else:
            raise UnknownWord(word)
    return tuple(cards)


def place_names(cast: Cast, state: State) -> dict[str, Place]:
    """Each player, center card and direction by its folded names."""
    names = {folded(cast.label(player)).lstrip("~🤖"): player for player in state.players}
    for place in set(state.places) - set(state.players):
        names |= {place: place, folded(cast.label(place)): place}
        if place in CENTER:
            number = CENTER.index(place) + 1
            names |= {str(number): place, f"center{number}": place}
    return names | {folded(cast.label(player)): player for player in state.players}


def read_places(text: str, names: Mapping[str, Place]) -> tuple[Place, ...]:
    places = []
    for word, place in matches(text, names):
        if place is None:
            raise UnknownWord(word)
        places.append(place)
    return tuple(places)


def matches(text: str, names: Mapping[str, str]) -> Iterator[tuple[str, str | None]]:
    """The text cut into the longest runs of words that are names, and the words that are none."""
    left = [word for word in _SEPARATORS.split(text) if word]
    keys = [folded(word) for word in left]
    while left:
        sizes = range(min(len(left), _MOST_WORDS_IN_A_NAME), 0, -1)
        size = next((size for size in sizes if "".join(keys[:size]) in names), 1)
        key = "".join(keys[:size])
        if key:
            yield " ".join(left[:size]), names.get(key) or names.get(key.removeprefix("@"))
        del left[:size], keys[:size]
