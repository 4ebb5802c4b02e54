"""Talk that is not said to the bot. The reader was tuned to these model-written lines."""

import pytest

from bot.intake.reader import hear, hear_claim
from tests.bot.intake.tables import scene, written


@pytest.mark.parametrize(
    ("language", "text", "meant"),
    [
        ("en", "“I was the robber” yeah okay", "-"),
        ("ru", "«я провидец» ну да", "-"),
        ("en", 'I\'m the seer, whatever "I was asleep" means', "seer"),
        ("en", "Just be like, I was a villager.", "-"),
        ("en", "I was the seer that round.", "-"),
        ("en", "I'm the troublemaker at work", "-"),
        ("en", "Seer, I need you to talk.", "-"),
        ("en", "We are villagers, we shouldn't lie.", "-"),
        ("en", "Okay, villager.", "-"),
        ("en", "just a plain villager again", "villager"),
        ("en", "cy why me", "why C Me"),
        ("ru", "я провидец, смотрел Бена, он волк", "seer, look B werewolf"),
        ("ru", "бен врёт", "accuse B"),
    ],
)
def test_only_the_speakers_own_words_about_this_game_count(language, text, meant):
    assert written(hear(text, scene(language, overheard=True))) == meant


def test_quotation_marks_after_the_claim_command_hide_nothing():
    assert written(hear_claim('"I am the seer"', scene())) == "seer"
