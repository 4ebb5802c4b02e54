"""Reads a claim from plain words. It asks where it would have to guess."""

from collections.abc import Mapping, Sequence
from itertools import product
from math import prod
from typing import NamedTuple

from bot.intake.reader.clauses import with_prepositions_settled
from bot.intake.reader.doubts import Why
from bot.intake.reader.lexicon import Lexicon
from bot.intake.reader.marks import take_marks, with_marks
from bot.intake.reader.numbers import with_numbers_settled
from bot.intake.reader.readings import Reader
from bot.intake.reader.tags import Tag, Token, tags_of
from bot.locales import ENGLISH
from engine.game.claims import Story
from engine.places import Player
from engine.stories.telling import Lineup

MOST_WORDS = 60
MOST_CANDIDATES = 4
_MOST_VARIANTS = 4
_MOST_NAMES = 9


class Unclear(NamedTuple):
    why: Why
    candidates: tuple[Story, ...] = ()
    """What may have been meant, to offer as buttons."""


def read_claim(
    text: str,
    speaker: Player,
    labels: Mapping[Player, str],
    lineup: Lineup,
    language: str,
    *,
    command: bool,
    standing: Story | None = None,
) -> Story | Unclear | None:
    """None is table talk, which the text of a `command` never is.

    A story's role may be missing from the deck, which the engine then refuses by name.
    Words that tell only of a mark add to the `standing` claim.
    """
    # Some short words mean one thing in English and another in the group's language.
    meanings, _ = min(
        (Lexicon(each, labels, lineup.cards).tokens(text) for each in (language, ENGLISH)),
        key=lambda found: found[1],
    )
    names = sum(tokens[0].has(Tag.NAME) for tokens in meanings)
    too_many = len(meanings) > MOST_WORDS or names > _MOST_NAMES
    if too_many or prod(map(len, meanings)) > _MOST_VARIANTS:
        return Unclear(Why.DOES_NOT_FIT) if command else None
    taken = [take_marks(variant, lineup, speaker) for variant in product(*meanings)]
    read = _read([each.rest for each in taken], speaker, lineup, command=command)
    rest, told, why = taken[0]
    if not told:
        return read
    only_marks = not tags_of(rest) & (Tag.NAME | Tag.VERB | Tag.PASS | Tag.ALONE)
    speaks_of_self = tags_of(tokens[0] for tokens in meanings) & (Tag.I | Tag.ME)
    if not (command or read or speaks_of_self or (standing and only_marks and not why)):
        return None
    if why or any(each.told != told for each in taken):
        return Unclear(why or Why.AMBIGUOUS)
    if only_marks and tags_of(rest) & (Tag.NOT | Tag.MAYBE):
        return Unclear(Why.UNSURE)
    story = standing if only_marks else read
    if isinstance(story, Unclear):
        marked = (with_marks(lineup, each, told) for each in story.candidates)
        return story._replace(candidates=tuple(filter(None, marked)))
    if story is None:
        return Unclear(Why.NO_ROLE)
    if story.role not in lineup.deck:
        return story
    return with_marks(lineup, story, told) or Unclear(Why.DOES_NOT_FIT)


def _read(
    variants: Sequence[Sequence[Token]], speaker: Player, lineup: Lineup, *, command: bool
) -> Story | Unclear | None:
    readers = [
        Reader(lineup, speaker, tokens, command=command)
        for variant in variants
        for tokens in with_numbers_settled(with_prepositions_settled(variant))
    ]
    if not command and all(reader.is_talk() for reader in readers):
        return None
    readings = [reader.readings() for reader in readers]
    # A variant that makes no sense is not a second reading.
    readings = [each for each in readings if each.why is not Why.DOES_NOT_FIT] or readings
    stories = list(dict.fromkeys(story for each in readings for story in each.stories))
    why = next((each.why for each in readings if each.why), None)
    if not why and len(stories) == 1:
        return stories[0]
    offered = [
        story
        for story in dict.fromkeys(readers[0].guesses() + stories)
        if story.role in lineup.deck
    ]
    return Unclear(why or Why.AMBIGUOUS, tuple(offered[:MOST_CANDIDATES]))
