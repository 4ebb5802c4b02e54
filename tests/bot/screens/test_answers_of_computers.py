"""A computer's answers about itself, from the question to the words."""

import pytest

from bot.locales import words
from bot.screens.markup import as_plain
from bot.screens.roster import Roster
from bot.screens.talk import lines_of_talk
from engine.computer.reasons import Reasons
from engine.computer.replies import Replier
from engine.game.claims import Detail, Story
from engine.game.statements import Grounds, Query, Statement
from engine.game.view import view
from engine.night.actions import Shielded
from engine.rulesets import NEWEST
from tests.bot.screens.test_talk import claim, saw
from tests.games import NAMES, Table

ROBBED = claim("p1", "robber", Detail("take", ("p2",), "villager"))
SWAPPED = Grounds(kind="was_swapped", player="p2")


def table_with(*board):
    """Ana, who is p1, is a computer here."""
    table = Table(NAMES[:5], NEWEST.from_keys("WNSRTV village_idiot cupid"))
    table.deal()
    claims = tuple((said.player, said.story) for said in board)
    seen = view(table.state)._replace(
        computers=("p1",), statements=board, claims=dict(claims), all_claims=claims
    )
    return Roster(words("en"), table.game.record), seen


@pytest.mark.parametrize(
    ("board", "question", "answer"),
    [
        ([ROBBED], Query(kind="did"), "I traded cards with you and got a Villager."),
        (
            [claim("p1", "troublemaker", Detail("swap", ("p3", "p2")))],
            Query(kind="whom"),
            "I swapped you and Cy.",
        ),
        (
            [claim("p1", "minion", Detail("meet", ("p2",), "masters"))],
            Query(kind="saw"),
            "I was dealt the Minion. The night showed me that you're a Werewolf.",
        ),
        (
            [ROBBED],
            Query(kind="why", role="robber"),
            "I traded cards with you. I had nothing to go on, so it was a guess.",
        ),
        (
            [claim("p1", "villager")],
            Query(kind="opinion", player="p1"),
            "Nobody backs me up, but I was dealt a Villager.",
        ),
        (
            [claim("p1", "villager"), claim("p3", "seer", saw("p1", "villager"))],
            Query(kind="why", player="p1"),
            "I was dealt a Villager, as I said. Cy claims to have seen a Villager in my hand.",
        ),
        (
            [claim("p1", "villager"), claim("p1", "werewolf", reason=SWAPPED)],
            Query(kind="why", player="p1"),
            "You moved my card, so I can come clean.",
        ),
        (
            [claim("p1", "seer", saw("p3", "robber"), Detail("own_mark", (), "clarity"))],
            Query(kind="saw", player="p1"),
            "I had the Mark of Clarity.",
        ),
    ],
)
def test_a_computer_answers_to_the_point_and_calls_its_listener_you(board, question, answer):
    roster, seen = table_with(*board)
    asked = Statement(0, "p2", "ask", "p1", question=question)
    reply = Replier(seen, "p1", asked, pytest.fail, 0).reply().statement
    lines = lines_of_talk(roster, seen._replace(statements=(*board, asked, reply)))
    assert as_plain(lines[-1]) == f"Ana: {answer}"


@pytest.mark.parametrize(
    ("direction", "steps", "shield"), [("left", 1, False), ("right", -1, False), ("left", 2, True)]
)
def test_a_reason_follows_a_card_through_the_village_idiots_shift(direction, steps, shield):
    seats = table_with()[1].players
    idiot, wolf = seats[0], seats[2]
    shift = Story.of("village_idiot", [Detail("shift", (direction,))])
    _, seen = table_with(Statement(0, idiot, "claim", story=shift), claim(wolf, "werewolf"))
    if shield:
        seen = seen._replace(announcements=(Shielded(idiot, seats[3]),))
    reason = Reasons(seen, idiot).against(seats[2 + steps], [])
    assert (reason.kind, reason.player, reason.players) == ("got_card", wolf, (idiot,))
