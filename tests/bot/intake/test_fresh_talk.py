"""The files in talk/fresh/ are model-written and model-labelled, with no sight of the reader.

Each has 20 lines with what their writer meant, and 80 idle lines (`-`). A line is never edited to
suit the reader. The sample was scored once blind, and its lines are now held back from tuning.
docs/claims.md gives the figures.
"""

import pytest

from bot.locales import LANGUAGES
from tests.bot.intake.test_tuned_talk import scored

# Meant lines understood, false claims, and idle lines taken for a remark or a question.
MEASURED = {
    "en": (20, 0, 3),
    "ru": (14, 0, 0),
    "es": (18, 0, 1),
    "pt_BR": (19, 0, 0),
    "de": (20, 0, 0),
    "id": (20, 0, 0),
    "fa": (20, 0, 1),
    "zh_Hans": (19, 0, 1),
}


@pytest.mark.parametrize("language", LANGUAGES)
def test_overheard_talk_is_read_as_well_as_it_was_measured(language):
    understood, false_claims, other = scored("fresh", language)
    least_understood, most_false_claims, most_other = MEASURED[language]
    assert len(understood) >= least_understood
    assert len(false_claims) <= most_false_claims, false_claims
    assert len(other) <= most_other, other
