"""A computer's statement in words."""

from typing import get_args

import pytest

from bot.locales import words
from bot.screens.markup import as_plain
from bot.screens.roster import Roster
from bot.screens.talk import lines_of_talk
from bot.screens.voices import PLAIN, VOICES
from engine.computer import CHARACTERS
from engine.game.claims import Story
from engine.game.statements import Grounds, Statement
from engine.game.view import view
from engine.rulesets import NEWEST
from tests.games import NAMES, Table

OF_CLAIMS = {"asked", "was_swapped", "was_bait"}


def last_line(*statements):
    """Ana, who is p1, is a computer here."""
    table = Table(NAMES[:4], NEWEST.from_keys("WWSRTVV"))
    table.deal()
    seen = view(table.state)._replace(computers=("p1",), statements=statements)
    return as_plain(lines_of_talk(Roster(words("en"), table.game.record), seen)[-1])


def claim(player, role, reason=None):
    return Statement(0, player, "claim", story=Story(role=role), reason=reason)


def test_no_two_characters_share_a_phrase():
    phrases = [*PLAIN, *(phrase for each in CHARACTERS for phrase in VOICES[each.id])]
    assert len(set(phrases)) == len(phrases)


@pytest.mark.parametrize("kind", get_args(Grounds.model_fields["kind"].annotation))
def test_every_reason_is_put_into_words(kind):
    def said(reason):
        if kind in OF_CLAIMS:
            return claim("p1", "seer", reason)
        return Statement(0, "p1", "intend", "p2", reason=reason)

    assert last_line(said(Grounds(kind=kind, player="p3", card="seer"))) != last_line(said(None))


@pytest.mark.parametrize(
    ("mine", "theirs", "reason"),
    [
        ("seer", "seer", "You can't be the Seer, because that's my card."),
        ("villager", "villager", "Too many players claim to be a Villager."),
        ("robber", "seer", "Your story can't be true if mine is."),
    ],
)
def test_a_clash_over_a_card_is_told_as_it_is(mine, theirs, reason):
    why = Grounds(kind="same_card", player="p1", card=mine)
    accusation = Statement(0, "p1", "accuse", "p2", reason=why)
    assert last_line(claim("p1", mine), claim("p2", theirs), accusation).endswith(reason)


@pytest.mark.parametrize(
    ("kind", "target", "again"),
    [
        ("accuse", "p2", "I still suspect you, Ben."),
        ("intend", "p2", "My vote stays on you, Ben."),
        ("intend", None, "I still say that nobody should die."),
    ],
)
def test_what_is_said_a_second_time_is_said_briefly(kind, target, again):
    said = Statement(0, "p1", kind, target, reason=Grounds(kind="likeliest"))
    assert last_line(said, said) == f"Ana: {again}"


def test_one_who_has_confessed_does_not_call_the_accusation_wrong():
    said = Statement(0, "p1", "deny", "p2", reason=Grounds(kind="own_story", card="werewolf"))
    assert last_line(said) == "Ana: I was dealt a Werewolf, as I said."
