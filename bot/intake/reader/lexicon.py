"""Cuts a text into tokens, by one language's vocabulary and one table's names."""

import unicodedata
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property, reduce
from itertools import product
from operator import or_
from typing import NamedTuple

import regex

from bot.intake.reader.tags import NUMBERS, Tag, Token, tags_of
from bot.locales import ENGLISH, words
from bot.locales.vocabulary import vocabulary
from bot.screens.roster import role_name
from engine.places import Player
from engine.rulesets import NEWEST

_APOSTROPHE = regex.compile(r"(?<=\w)['’‘`´ʼ](?=\w)")
_FLEETING_VOWEL = regex.compile(r"[ео]([лкнц])ь?$")
_UNSEEN = regex.compile(r"[\p{DI}\p{Mn}ـ]")
_WORD = regex.compile(r"(?V1)( ?)(\p{Han}|[[\p{L}\p{M}]--\p{Han}]+|\d+|\n|[^\s\p{Pd}_])")
_HAN = regex.compile(r"\p{Han}")
_DRAWN_OUT = regex.compile(r"(.)\1+")
_PERSIAN = str.maketrans("يكى", "یکی")
# Taking the marks off these would turn "hätte" (would have) into "hatte" (had), and ≠ into =.
_SPELLED = str.maketrans({"ä": "ae", "Ä": "Ae", "≠": " not "})
_JOINER = "\N{ZERO WIDTH NON-JOINER}"
_MARKS = {
    **dict.fromkeys(",;()、،؛", Tag.COMMA),
    **dict.fromkeys(".!\n。", Tag.STOP),
    **dict.fromkeys("?؟", Tag.QUESTION_MARK),
    **dict.fromkeys("&+/↔⇄", Tag.AND),
    **{str(number): tag | Tag.DIGIT for number, tag in enumerate(NUMBERS, 1)},
    ":": Tag.COLON,
    "=": Tag.BE,
}
_OPENS_A_DEED = Tag.VERB | Tag.OBJECT
_MOST_PIECES = 90
_SHORTEST_STEM = 2
_SHORTEST_TYPO = 5


class _Word(NamedTuple):
    plain: str
    capital: bool
    spaced: bool
    """Whether a space comes before it."""


def _words(text: str) -> list[_Word]:
    joined = _APOSTROPHE.sub(_contraction, unicodedata.normalize("NFC", text)).translate(_SPELLED)
    bare = _UNSEEN.sub("", unicodedata.normalize("NFKD", joined)).translate(_PERSIAN)
    return [
        _Word(
            str(int(word[:9])) if word.isdecimal() else word.casefold(), word.istitle(), bool(space)
        )
        for space, word in _WORD.findall(bare)[: _MOST_PIECES + 1]
    ]


def _contraction(apostrophe: "regex.Match[str]") -> str:
    """It is dropped, as people drop it, except that "we're" is not "were"."""
    return " " * apostrophe.string.startswith("re", apostrophe.end())


def _plain(text: str) -> list[str]:
    return [word.plain for word in _words(text)]


class _Match(NamedTuple):
    size: int
    looseness: int
    """0 for the very word, 1 for an inflected name, and more for a shorter stem."""
    token: Token


@dataclass
class _Phrases:
    """A tree with a word on each branch. `word*` is a stem, and `word~` takes an ending."""

    endings: Mapping[str, Tag]
    tokens: list[Token] = field(default_factory=list)
    branches: dict[str, "_Phrases"] = field(default_factory=dict)

    def add(self, phrase: str, token: Token) -> None:
        for written in {phrase, phrase.replace(_JOINER, " ")}:
            for parts in product(*(part.split("|") for part in written.split())):
                keys = _plain(" ".join(parts))
                if token.has(Tag.ROLE) and "*" not in keys:
                    self.add_name(keys, token)
                else:
                    self._put(" ".join(keys).replace(" *", "*").split(), token)

    def add_name(self, name: list[str], token: Token) -> None:
        self._put(name, token)
        self._put(["".join(name)], token)
        if self.endings and len(name) <= 3:
            for stems in product(*map(self._stems, name)):
                self._put([f"{stem}~" for stem in stems], token)

    def matches(self, text: list[str], size: int = 0, looseness: int = 0) -> Iterator[_Match]:
        for token in self.tokens:
            yield _Match(size, looseness, token)
        if size == len(text) or not self.branches:
            return
        word = text[size]
        keys = [(word, 0, Tag.FILLER), (f"{word}~", 1, Tag.FILLER)]
        keys += [
            (f"{word[:cut]}*", 30 - cut, Tag.FILLER) for cut in range(2, min(len(word), 20) + 1)
        ]
        for ending, tags in self.endings.items():
            if word.endswith(ending):
                keys.append((f"{word.removesuffix(ending)}~", 1, tags))
        for key, loose, tags in keys:
            if key in self.branches:
                for found in self.branches[key].matches(text, size + 1, max(loose, looseness)):
                    token = found.token
                    inflected = token.inflected or (loose > 0 and not tags)
                    yield found._replace(token=Token(token.tags | tags, token.value, inflected))

    @cached_property
    def words_by_initial(self) -> dict[str, list[tuple[str, list[Token]]]]:
        """The phrases of one word, once all are added. A typo keeps its first letter."""
        found: dict[str, list[tuple[str, list[Token]]]] = {}
        for key, node in self.branches.items():
            if node.tokens and key.isalpha():
                found.setdefault(key[0], []).append((key, node.tokens))
        return found

    def _stems(self, word: str) -> set[str]:
        stems = {word.removesuffix(ending) for ending, tags in self.endings.items() if not tags}
        stems.add(_FLEETING_VOWEL.sub(r"\1", word))  # Павел, Павла
        return {word} | {stem for stem in stems if len(stem) >= _SHORTEST_STEM}

    def _put(self, keys: list[str], token: Token) -> None:
        node = self
        for key in keys:
            node = node.branches.setdefault(key, _Phrases(self.endings))
        if keys and token not in node.tokens:
            node.tokens.append(token)


def _tags(names: str) -> Tag:
    return reduce(or_, (Tag[name.upper()] for name in names.split()), Tag.FILLER)


@cache
def _phrases(language: str, remarks: bool, marks: bool) -> _Phrases:
    endings = vocabulary(language, "endings")
    phrases = _Phrases({_plain(end)[0]: _tags(tags) for tags in endings for end in endings[tags]})
    for card in NEWEST.roles:
        for name in (
            role_name(words(language), card),
            *vocabulary(language, "roles").get(card, ()),
        ):
            phrases.add(name, Token(Tag.ROLE, card))
    for meaning, written in vocabulary(language, "marks").items() if marks else ():
        tags, _, mark = meaning.rpartition(" ")
        for phrase in written:
            phrases.add(phrase, Token(_tags(tags) | Tag.MARK_NAME, mark))
    first = vocabulary(language, "remarks") if remarks else {}
    for tags, written in (*first.items(), *vocabulary(language).items()):
        for phrase in written:
            phrases.add(phrase, Token(_tags(tags)))
    return phrases


class Lexicon:
    def __init__(
        self,
        language: str,
        labels: Mapping[Player, str],
        deck: Collection[str],
        *,
        remarks: bool = False,
    ) -> None:
        marks = NEWEST.has_dusk(deck) and not remarks
        self._own, self._english = (_phrases(each, remarks, marks) for each in (language, ENGLISH))
        self._deck = deck
        self._players = _Phrases({**self._english.endings, **self._own.endings})
        self._names: dict[Player, str] = {}
        parts: dict[str, list[Player]] = {}
        for player, label in labels.items():
            self._players.add_name(_plain(label), Token(Tag.PLAYER, player))
            # A label starts with a tilde if it would otherwise read as a role or a number.
            if not label.startswith("~") and (name := [w for w in _plain(label) if w.isalnum()]):
                self._players.add_name(name, Token(Tag.PLAYER, player))
                self._names[player] = "".join(name)
                parts.setdefault(name[0], []).append(player)
        for part, players in parts.items():
            if len(part) > _SHORTEST_STEM and part not in self._names.values():
                for player in players:
                    self._players.add_name([part], Token(Tag.PLAYER, player))

    def tokens(self, text: str) -> tuple[list[list[Token]], int]:
        """For each word or phrase, what it may mean. Then how many words are not the language's."""
        typed = _words(text)
        if len(typed) > _MOST_PIECES:
            return [[_UNKNOWN]] * len(typed), 0
        plain = [word.plain for word in typed]
        found: list[list[Token]] = []
        foreign = at = 0
        while at < len(plain):
            size, tokens, native = self._meanings(plain[at : at + 30], typed[at].capital and at > 0)
            chinese = _HAN.match(plain[at])
            # Chinese needs no spaces, so one between a role and a deed stands for a comma.
            after_role = found and tags_of(found[-1]) & Tag.ROLE
            if chinese and typed[at].spaced and after_role and tags_of(tokens) & _OPENS_A_DEED:
                found.append([Token(Tag.COMMA)])
            # A Chinese word that is not known is one unknown word, however many characters it has.
            if tokens and not (chinese and found[-1:] == [tokens] == [[_UNKNOWN]]):
                found.append(tokens)
            # Every language borrows the English names of roles.
            foreign += size * (not native and not tags_of(tokens) & Tag.ROLE)
            at += size
        return found, foreign

    def _meanings(self, text: list[str], capital: bool) -> tuple[int, list[Token], bool]:
        own, names = list(self._own.matches(text)), list(self._players.matches(text))
        english = [] if self._own is self._english else list(self._english.matches(text))
        if not (own or names or english):
            return 1, *self._unlisted(text[0], capital)
        size = max(match.size for match in (*own, *names, *english))
        own, names, english = (
            [m for m in each if m.size == size] for each in (own, names, english)
        )
        closest = min(match.looseness for match in (*own, *names, *english))
        # "Alexandra" may be a form of "Alexander", even where an Alexandra plays.
        players = [
            m.token
            for m in names
            if m.looseness == closest or (closest == 0 and self._is_form(text[0], m.token.value))
        ]
        native = [m.token for m in own if m.looseness == closest]
        others = self._likeliest(native or [m.token for m in english if m.looseness == closest])
        if players and (capital or not others) and not any(t.has(Tag.NOT) for t in others):
            return size, list({token.value: token for token in players}.values()), True
        return size, players[:1] + others, bool(native)

    def _is_form(self, word: str, player: Player) -> bool:
        name = self._names.get(player, word)
        return word != name and word.startswith(name)

    def _likeliest(self, tokens: list[Token]) -> list[Token]:
        """A role of this deck comes before a common word, and that before any other role."""
        roles = list({token.value: token for token in tokens if token.has(Tag.ROLE)}.values())
        common = [token for token in tokens if not token.has(Tag.ROLE)]
        return [role for role in roles if role.value in self._deck] or common[:1] or roles[:1]

    def _unlisted(self, word: str, capital: bool) -> tuple[list[Token], bool]:
        if word in _MARKS:
            return [Token(_MARKS[word])], True
        if not word.isalnum():
            return [], True
        for shorter in (_DRAWN_OUT.sub(r"\1\1", word), _DRAWN_OUT.sub(r"\1", word)):
            for phrases in (self._players, self._own, self._english):
                if exact := [m.token for m in phrases.matches([shorter]) if not m.looseness]:
                    return self._likeliest(exact), True
        near = [
            Token(Tag.PLAYER, player)
            for player, name in self._names.items()
            if (capital or sorted(word) == sorted(name)) and len(word) > 2 and _is_typo(word, name)
        ]
        for phrases in (self._own, self._english):
            for key, tokens in phrases.words_by_initial.get(word[0], ()):
                long_enough = len(word) >= _SHORTEST_TYPO or sorted(word) == sorted(key)
                if long_enough and _is_typo(word, key):
                    near += (t for t in tokens if t.value in self._deck or t.has(Tag.VERB))
        roles = list(dict.fromkeys(token for token in near if token.value))
        # A verb that is one letter off may be the same verb with another subject.
        verbs = [token for token in near if not token.has(Tag.I) and len(word) > _SHORTEST_TYPO]
        return roles or verbs[:1] or [_UNKNOWN], bool(roles)


_UNKNOWN = Token(Tag.UNKNOWN)


def _is_typo(word: str, meant: str) -> bool:
    """One letter is added, dropped, changed or moved, and not the first."""

    def shortened(text: str) -> set[str]:
        return {text} | {text[:cut] + text[cut + 1 :] for cut in range(len(text))}

    close = word[0] == meant[0] and abs(len(word) - len(meant)) <= 1
    return close and not shortened(word).isdisjoint(shortened(meant))
