"""The files in talk/tuned/ and talk/fresh/ are model-written and model-labelled.

Each has 20 lines with what their writer meant, and 80 idle lines (`-`). The reader was tuned to
the first, which guard against a step back and say nothing of other talk. The fresh ones were
written with no sight of the reader, scored once blind, and are held back from tuning: none is ever
edited to suit the reader. docs/claims.md gives their figures. Those of ar and hi are held back too,
but are not blind: the model that wrote them also wrote the word lists.
"""

import re
from dataclasses import replace
from pathlib import Path

import pytest

from bot.intake.reader import hear, warm_up
from bot.intake.reader.heard import HeardClaim, HeardRemark, Scene
from bot.locales import LANGUAGES
from engine.rulesets import NEWEST
from engine.settings import Settings
from engine.stories.telling import Lineup
from tests.bot.intake.tables import written
from tests.bot.intake.test_blind_claims import parts

NAMES = ("Ana", "Ben", "Cy", "Dee", "Eli")
LINEUP = Lineup(NEWEST, NEWEST.from_keys("WWSRTKIV"), Settings(), NAMES)


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("sample", ["tuned", "fresh"])
def test_overheard_talk_is_read_as_well_as_it_was_measured(sample, language):
    """A file's first line has three figures: the meant lines that were understood, the false
    claims, and the idle lines that were taken for a remark or a question."""
    warm_up(language, alone=False)
    scene = Scene("Ana", {name: name for name in NAMES}, LINEUP, language, overheard=True)
    path = Path(__file__).parent / "talk" / sample / f"{language}.txt"
    understood, false_claims, other = [], [], []
    measured, *lines = path.read_text("utf-8").splitlines()
    for line in lines:
        text, meant = line.split(" => ")
        heard = hear(text, scene)
        if isinstance(heard, HeardRemark) and heard.kind == "accuse":
            heard = replace(heard, role="")  # The labels say only who is accused.
        if heard is None:
            continue
        if parts(written(heard)) == parts(meant):
            understood.append(text)
        elif isinstance(heard, HeardClaim) and parts(meant)[0] not in NEWEST.roles:
            false_claims.append(text)
        elif meant == "-":
            other.append(text)
    least_understood, most_false_claims, most_other = map(int, re.findall(r"\d+", measured))
    assert len(understood) >= least_understood
    assert len(false_claims) <= most_false_claims, false_claims
    assert len(other) <= most_other, other
