"""The files in talk/tuned/ are model-written and model-labelled.

Each has 20 lines with what their writer meant, and 80 idle lines (`-`). The reader was tuned to
them, so they guard against a step back and say nothing of other talk.
"""

from dataclasses import replace
from pathlib import Path

import pytest

from bot.intake.reader import hear, warm_up
from bot.intake.reader.heard import Claim, Remark, Scene
from bot.locales import LANGUAGES
from engine.rulesets import NEWEST
from engine.settings import Settings
from engine.stories.telling import Lineup
from tests.bot.intake.tables import written
from tests.bot.intake.test_blind_claims import parts

NAMES = ("Ana", "Ben", "Cy", "Dee", "Eli")
LINEUP = Lineup(NEWEST, NEWEST.from_keys("WWSRTKIV"), Settings(), NAMES)

# Meant lines understood, false claims, and idle lines taken for a remark or a question.
MEASURED = {
    "en": (20, 0, 1),
    "ru": (20, 0, 1),
    "es": (19, 0, 1),
    "pt_BR": (20, 0, 0),
    "de": (20, 0, 0),
    "id": (20, 0, 0),
    "fa": (17, 0, 1),
    "zh_Hans": (18, 0, 0),
}


def scored(sample, language):
    """The lines that each of the three figures counts."""
    warm_up(language)
    scene = Scene("Ana", {name: name for name in NAMES}, LINEUP, language, overheard=True)
    path = Path(__file__).parent / "talk" / sample / f"{language}.txt"
    understood, false_claims, other = [], [], []
    for line in path.read_text("utf-8").splitlines():
        text, meant = line.split(" => ")
        heard = hear(text, scene)
        if isinstance(heard, Remark) and heard.kind == "accuse":
            heard = replace(heard, role="")  # The labels say only who is accused.
        if heard is None:
            continue
        if parts(written(heard)) == parts(meant):
            understood.append(text)
        elif isinstance(heard, Claim) and parts(meant)[0] not in NEWEST.roles:
            false_claims.append(text)
        elif meant == "-":
            other.append(text)
    return understood, false_claims, other


@pytest.mark.parametrize("language", LANGUAGES)
def test_overheard_talk_is_read_as_well_as_it_was_tuned(language):
    understood, false_claims, other = scored("tuned", language)
    least_understood, most_false_claims, most_other = MEASURED[language]
    assert len(understood) >= least_understood
    assert len(false_claims) <= most_false_claims, false_claims
    assert len(other) <= most_other, other
