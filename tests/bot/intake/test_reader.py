"""The files in claims/ are model-written. Each line is a message, then `=>` and its reading.

A reading is a role and its details, `?` for a question back, or `-` for table talk. A message that
starts with a slash is the text of /claim, and any other is a reply to the board.
"""

from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.intake.reader import Unclear, read_claim
from bot.intake.reader.doubts import Why
from bot.locales import LANGUAGES, words
from bot.locales.vocabulary import vocabulary
from bot.screens.roster import role_name
from engine.game.claims import Story
from engine.rulesets import NEWEST
from engine.settings import Settings
from engine.stories.fitting import is_tellable
from engine.stories.telling import Lineup
from tests.strategies import any_text

PLAYERS = ("Me", "A", "B", "C", "D")
BASE = NEWEST.from_keys("DWWNMMSRTKIVVVAH")
LABELS = dict(zip(PLAYERS, ("Zoe", "Ana", "Ben", "Cy", "🤖 Bolt"), strict=True))


def read(text, language="en", labels=LABELS, deck=BASE):
    lineup = Lineup(NEWEST, deck, Settings(), PLAYERS)
    command = text.startswith("/")
    return read_claim(text.removeprefix("/"), "Me", labels, lineup, language, command=command)


def written(reading):
    if not isinstance(reading, Story):
        return "?" if reading else "-"
    details = (" ".join(filter(None, (d.kind, *d.at, d.face))) for d in reading.details)
    return ", ".join((reading.role, *details))


@pytest.mark.parametrize("language", LANGUAGES)
def test_claims_as_people_chat(language):
    labels, deck, wrong = LABELS, BASE, []
    lines = (Path(__file__).parent / "claims" / f"{language}.txt").read_text("utf-8").splitlines()
    for line in filter(None, lines):
        text, expected = line.split(" => ")
        if text == "players":
            labels = dict(zip(PLAYERS, expected.split(", "), strict=True))
        elif text == "deck":
            deck = tuple(expected.split())
        elif (got := written(read(text, language, labels, deck))) != expected:
            wrong.append(f"{line}  BUT  {got}")
    assert not wrong, "\n".join(wrong)


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_role_is_known_by_its_name_in_the_groups_language_and_in_english(language):
    for card in NEWEST.roles:
        for name in (role_name(words(language), card), f"I'm the {role_name(words('en'), card)}"):
            assert read(f"/{name}", language, deck=(*BASE, card)) == Story(role=card), name
    assert read("I'm no seer", language) == Unclear(Why.NEGATED)


def test_two_readings_are_both_offered():
    reading = read("I looked at center 2 and it was the tanner")
    assert [written(story) for story in reading.candidates] == [
        "werewolf, look c2 tanner",
        "seer, look c2 tanner",
    ]


WORDS = [phrases[0] for phrases in vocabulary("en").values()]
NAMES = ["seer", "robber", "wolf", "mason", "doppelganger", "Ana", "Ben", "Zoe", "1", "2", ",", "?"]


@given(
    st.lists(st.sampled_from(WORDS) | st.sampled_from(NAMES) | any_text(max_size=3), max_size=12)
)
def test_any_words_give_only_stories_that_their_role_can_tell(parts):
    reading = read("/" + " ".join(parts))
    stories = reading.candidates if isinstance(reading, Unclear) else [reading]
    assert all(is_tellable(Lineup(NEWEST, BASE, Settings(), PLAYERS), story) for story in stories)
