"""Nothing that a person types makes the bot work for long.

Work is counted in function calls, which a busy machine does not change.
"""

import cProfile
import random
from contextlib import suppress

import pytest

from bot.intake.labels import new_label
from bot.intake.reader import hear, hear_claim, warm_up
from bot.intake.reader.heard import Scene
from bot.intake.typed import MOST_TYPED, UnknownWord, read_command, read_places, read_roles
from bot.locales import words
from engine.rulesets import NEWEST
from engine.settings import Settings
from engine.stories.telling import Lineup

MOST_CALLS = 100_000
NAMES = "Zoe Ana Ben Cy Dev Eli Fay Gus Hal Ivy Jon Kim Lee Max".split()  # noqa: SIM905
LABELS = {f"p{seat}": name for seat, name in enumerate(NAMES)}
ALONE = {seat: name if seat == "p0" else f"🤖 {name}" for seat, name in LABELS.items()}
DECK = NEWEST.from_keys(
    "DWWMMSRTK witch mystic_wolf alpha_wolf paranormal_investigator copycat marksman gremlin cupid"
)
PHRASES = (
    *("I'm doppelganger", "I'm the copycat", "I'm", "I", "saw", "swapped", "robbed", "copied"),
    *("seer", "wolf", "witch", "mason", "PI", "mystic wolf", "robber", "mark", "fear", "now"),
    *("Ana", "Ben", "Cy", "Dev", "me", "center", "1", "2", "and", "is", ",", ".", "werewolfs"),
)
FLOODS = (
    "a ",
    "a-b ",
    "and.",
    "seer. ",
    "猎",
    "ﷺ",
    "! ",
    "I'm doppelganger Ana seer, ",
    "qwerty ",
    "I saw ",
    "I am seer, ",
    "I seer. ",
)


def calls(read, *args, **more):
    with cProfile.Profile() as profile, suppress(UnknownWord):
        read(*args, **more)
    return sum(entry.callcount for entry in profile.getstats())


def texts():
    chance = random.Random(1)
    yield from ((flood * MOST_TYPED)[:MOST_TYPED] for flood in FLOODS)
    for size in (5, 8, 12, 20, 60) * 6:
        yield " ".join([chance.choice(PHRASES[:3]), *chance.choices(PHRASES, k=size)])


def claim(text, deck=DECK, read=hear_claim, language="en", labels=LABELS):
    return read(
        text, Scene("p0", labels, Lineup(NEWEST, deck, Settings(), tuple(LABELS)), language)
    )


READERS = {
    "claim": claim,
    "talk": lambda text: claim(text, read=hear, language="ru"),
    "alone": lambda text: claim(text, read=hear, labels=ALONE),
    "roles": lambda text: read_roles(text, words("en")),
    "places": lambda text: read_places(text, {"ana": "p1", "a b c": "p2"}),
    "command": lambda text: read_command(f"/a{text * 7}", "bot"),
    "label": lambda text: new_label(words("en"), text, [f"{text[:23]}… {n}" for n in range(60)]),
}


@pytest.mark.parametrize("reader", READERS)
def test_no_text_takes_long_to_read(reader):
    warm_up("ru", alone=True)
    calls(READERS[reader], "seer")
    assert {text: n for text in texts() if (n := calls(READERS[reader], text)) > MOST_CALLS} == {}


def test_nor_does_the_first_claim_with_a_new_deck():
    claim("I'm the seer")
    for extra, text in (("tanner", "I swapped Ana and Ben"), ("hunter", "doppel, copied the seer")):
        assert calls(claim, text, (*DECK, extra)) <= MOST_CALLS
