"""The day's conversation in a replay."""

import pytest

from engine.game.statements import Grounds, Query, Reply, Statement
from tests.bot.replay.test_what_happened import ON_BEN, Scripted, changed, told


def game_with(*statements):
    game = Scripted(Ana="werewolf", Ben="villager", Cy="seer").votes(**ON_BEN)
    return changed(game, statements=statements)


@pytest.mark.parametrize(
    ("said", "sentence"),
    [
        (Statement(0, "p1", "holds", "p2", card="seer"), "Ana thinks that Ben is the Seer now."),
        (Statement(0, "p1", "holds", "p1", card="seer"), "Ana claims to be the Seer now."),
        (Statement(0, "p1", "tie", "p2", second="p3"), "Ana proposes a tie between Ben and Cy."),
        (Statement(0, "p1", "deny", card="werewolf"), "Ana denies being a Werewolf."),
        (Statement(0, "p1", "agree", "p2", reply=Reply(to="tie")), "Ana agrees with Ben."),
        (Statement(0, "p1", "disagree", "p2", reply=Reply(to="tie")), "Ana disagrees with Ben."),
        (
            Statement(0, "p1", "intend", "p2", reason=Grounds(kind="protects")),
            "Ana means to protect Ben.",
        ),
    ],
)
def test_each_remark_is_told_as_it_was_made(said, sentence):
    assert sentence in told(game_with(said))


def test_questions_and_their_answers_are_left_out():
    question = Query(kind="dealt")
    asked = Statement(0, "p1", "ask", question=question)
    answer = Statement(0, "p2", "answer", "p1", question=question, reply=Reply(to="ask"))
    assert told(game_with(asked, answer)) == told(game_with())
