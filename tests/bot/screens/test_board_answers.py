"""A person types a question that the board settles, and reads a computer's answer."""

import pytest

from bot.intake.meaning import actions_of
from bot.intake.reader import hear
from bot.intake.reader.heard import Scene
from engine.computer.answers import facts_for
from engine.game.claims import Detail
from engine.game.statements import Statement
from engine.stories.telling import Lineup
from tests.bot.screens.test_sense import at_table, claim, lines

LABELS = {"p1": "🤖 Ana", "p2": "🤖 Ben", "p3": "🤖 Cy", "p4": "Dee"}
STORIES = (
    claim("p1", "seer", Detail("look", ("p2",), "robber")),
    claim("p2", "robber", Detail("take", ("p4",), "villager")),
    claim("p3", "troublemaker", Detail("swap", ("p1", "p2"))),
)


def answer(text, stories=STORIES):
    """Ana's, to Dee."""
    _, view = at_table(stories)
    scene = Scene("p4", LABELS, Lineup.of(view), "en")
    [speak] = actions_of(hear(text, scene), view, scene, in_talk=True)
    reply = facts_for(view, "p1", speak.question)
    said = Statement(0, "p1", "answer", "p4", question=speak.question, reply=reply)
    return lines(*stories, said)[-1].removeprefix("Ana: ")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (
            "who has my card now",
            "Ben said: “I traded cards with Dee and got a Villager.” "
            "Cy said: “I swapped Ana and Ben.” I have that card now.",
        ),
        ("where did cy's card go", "Nobody has claimed to have moved that card."),
        ("has anybody seen ben's card", "I saw the Robber in Ben's hand."),
        ("can anyone confirm cy", "Nobody can confirm that Cy is the Troublemaker."),
        ("does cy's story add up", "Nothing speaks against Cy's story."),
        ("any contradictions?", "So far, the stories all fit together."),
        ("what did cy claim", "Cy said: “I'm the Troublemaker. I swapped Ana and Ben.”"),
        ("who hasn't spoken", "You haven't claimed a card."),
        ("what's in the middle", "Still unclaimed: Werewolf ×2 and Villager ×2."),
        (
            "who wakes first",
            "Our cards, in the order of the night: "
            "Werewolf ×2, Seer, Robber, Troublemaker, and Villager ×2.",
        ),
        ("is cy next to me?", "You sit between Cy and Ben."),
        ("who sits next to cy", "Cy sits between Ana and Dee."),
        ("ana where do you sit", "I sit between Ben and Cy."),
        ("whats the seating order", "We sit in a circle, in this order: Ben, Ana, Cy, and Dee."),
        ("what does the omen mean", "There were no omens tonight."),
    ],
)
def test_the_answer_names_the_players_and_the_cards(text, words):
    assert answer(text) == words


def test_a_clash_is_the_answer_to_whether_the_stories_fit():
    stories = (*STORIES[:2], claim("p3", "seer"))
    assert (
        answer("do the stories add up", stories) == "Cy can't be the Seer, because that's my card."
    )
