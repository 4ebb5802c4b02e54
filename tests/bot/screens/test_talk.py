"""A computer's statement in words."""

from typing import get_args

import pytest

from bot.locales import words
from bot.screens.markup import as_plain
from bot.screens.roster import Roster
from bot.screens.talk import lines_of_talk
from bot.screens.voices import PLAIN, VOICES
from engine.computer import CHARACTERS
from engine.game.claims import Detail, Story
from engine.game.statements import Grounds, Statement
from engine.game.view import view
from engine.rulesets import NEWEST
from tests.games import NAMES, Table

REASONS = set(get_args(Grounds.model_fields["kind"].annotation))
OF_CLAIMS = {"asked", "was_swapped", "was_bait"}


def lines(*statements):
    """Ana, who is p1, is a computer here."""
    table = Table(NAMES[:4], NEWEST.from_keys("WWSRTVV"))
    table.deal()
    seen = view(table.state)._replace(computers=("p1",), statements=statements)
    return list(map(as_plain, lines_of_talk(Roster(words("en"), table.game.record), seen)))


def last_line(*statements):
    return lines(*statements)[-1]


def claim(player, role, *details, reason=None):
    return Statement(0, player, "claim", story=Story.of(role, details), reason=reason)


def saw(player, card):
    return Detail("look", (player,), card)


def test_no_two_characters_share_a_phrase():
    phrases = [*PLAIN, *(phrase for each in CHARACTERS for phrase in VOICES[each.id])]
    assert len(set(phrases)) == len(phrases)


@pytest.mark.parametrize("kind", sorted(REASONS - {"nothing_new"}))
def test_every_reason_is_put_into_words(kind):
    def said(reason):
        if kind in OF_CLAIMS:
            return claim("p1", "seer", reason=reason)
        return Statement(0, "p1", "intend", "p2", reason=reason)

    board = claim("p2", "villager"), claim("p3", "seer", saw("p2", "werewolf"))
    reason = Grounds(kind=kind, player="p3", card="seer")
    assert last_line(*board, said(reason)) != last_line(*board, said(None))


SWAP = claim("p4", "troublemaker", Detail("swap", ("p2", "p3")))
CONFESSED = Grounds(kind="confessed", card="werewolf")


@pytest.mark.parametrize(
    ("board", "why", "reason"),
    [
        (
            [claim("p1", "seer"), claim("p2", "seer")],
            Grounds(kind="same_card", player="p1", card="seer"),
            "You can't be the Seer, because that's my card.",
        ),
        (
            [claim(player, "villager") for player in ("p1", "p3", "p2")],
            Grounds(kind="same_card", player="p1", card="villager"),
            "3 of us claim Villager. The deck has only 2. You claimed last.",
        ),
        (
            [claim("p1", "villager"), claim("p2", "seer", saw("p1", "werewolf"))],
            Grounds(kind="contradicts", player="p1"),
            "You say you saw a Werewolf in my hand. I was dealt a Villager. So you're lying.",
        ),
        (
            [SWAP, claim("p3", "werewolf")],
            Grounds(kind="got_card", player="p3", players=("p4",), because=CONFESSED),
            "Cy has owned up to being a Werewolf. Dee said: “I swapped Ben and Cy.” "
            "That card is yours now.",
        ),
    ],
)
def test_a_reason_names_the_facts(board, why, reason):
    assert last_line(*board, Statement(0, "p1", "accuse", "p2", reason=why)).endswith(reason)


def test_an_accusation_that_is_made_a_second_time_is_made_briefly():
    said = Statement(0, "p1", "accuse", "p2", reason=Grounds(kind="likeliest"))
    assert last_line(said, said) == "Ana: I still suspect you, Ben."


@pytest.mark.parametrize("target", ["p2", None])
def test_a_vote_that_stays_and_a_story_that_stands_have_no_line(target):
    vote = Statement(0, "p1", "intend", target, reason=Grounds(kind="likeliest"))
    stands = Statement(0, "p1", "deny", reason=Grounds(kind="own_story", card="seer"))
    passes = Statement(0, "p1", "deny", reason=Grounds(kind="nothing_new"))
    assert lines(vote, vote, stands, passes) == lines(vote)


def test_one_who_has_confessed_does_not_call_the_accusation_wrong():
    said = Statement(0, "p1", "deny", "p2", reason=Grounds(kind="own_story", card="werewolf"))
    assert last_line(said) == "Ana: I was dealt a Werewolf, as I said."
