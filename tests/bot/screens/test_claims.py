import pytest

from bot.locales import words
from bot.screens.claims import story_in_brief, story_text
from bot.screens.roster import Roster
from bot.screens.steps import choice_caption, step_prompt
from bot.screens.warnings import warning
from bot.table.model import table_of
from engine.game.claims import Story
from engine.game.view import view
from engine.night.actions import Shielded
from engine.rulesets import NEWEST
from engine.settings import Settings
from engine.stories.telling import Lineup, tell
from tests.games import NAMES, Table

TABLE = Table(NAMES[:4])
ROSTER = Roster(words("en"), TABLE.game.record)
LINEUP = Lineup(NEWEST, (*NEWEST.roles, "werewolf", "mason"), Settings(), TABLE.state.players)


@pytest.mark.parametrize(
    ("picks", "text"),
    [
        ("villager", "I'm a Villager."),
        ("seer p2", "I'm the Seer. I looked at Ben."),
        ("seer p2 werewolf", "I'm the Seer. I looked at Ben and saw a Werewolf."),
        ("robber p2 seer", "I'm the Robber. I traded cards with Ben and got the Seer."),
        ("robber nobody", "I'm the Robber. I chose to do nothing."),
        ("troublemaker p2 p3", "I'm the Troublemaker. I swapped Ben and Cy."),
        ("drunk c2", "I'm the Drunk. I traded my card for Center 2."),
        ("insomniac robber", "I'm the Insomniac. I woke up as the Robber."),
        ("mason p2 nobody", "I'm a Mason. I woke with Ben."),
        ("mason nobody", "I'm a Mason. I woke alone."),
        ("minion p2 p3 nobody", "I'm the Minion. The wolves are Ben and Cy."),
        ("gremlin nobody p1 p2", "I'm the Gremlin. I traded marks with Ben."),
        ("marksman nobody p2 fear", "I'm the Marksman. Ben had the Mark of Fear."),
        ("cupid p2 p3", "I'm Cupid. I gave Ben and Cy the Mark of Love."),
        ("curator p1", "I'm the Curator. I gave myself an artifact."),
        (
            "witch c1 tanner p3",
            "I'm the Witch. I looked at Center 1 and saw the Tanner. I swapped Center 1 and Cy.",
        ),
        (
            "doppelganger p2 sentinel p3",
            "I'm the Doppelganger. I copied Ben and became the Sentinel. I shielded Cy.",
        ),
    ],
)
def test_a_story_is_told_in_the_first_person(picks, text):
    assert story_text(ROSTER, LINEUP, "p1", tell(LINEUP, "p1", picks.split()).story) == text


def test_a_story_that_fits_no_turn_loses_nothing():
    story = Story(role="villager", places=("p2",), faces=("seer",))
    assert story_text(ROSTER, LINEUP, "p1", story).endswith("My night involved Ben and Seer.")


@pytest.mark.parametrize("card", NEWEST.roles)
def test_each_step_of_each_role_has_a_prompt_and_buttons_that_differ(card):
    picks = []
    while step := tell(LINEUP, "p1", picks).next:
        captions = {choice_caption(ROSTER, step, choice) for choice in step.choices}
        assert len(captions) == len(step.choices)
        assert step_prompt(ROSTER, "p1", step).endswith(("?", "."))
        picks.append(step.choices[0] if picks else card)


@pytest.mark.parametrize(
    ("picks", "prompt"),
    [
        ("seer", "Which card did you look at?"),
        ("witch c1 seer", "Whose card did you swap?"),
        ("doppelganger p2 robber", "Which card did you trade yours for?"),
        ("gremlin nobody", "Whose mark did you swap?"),
        ("village_idiot", "Which way did you move the cards?"),
    ],
)
def test_a_step_says_what_the_choice_is_for(picks, prompt):
    assert step_prompt(ROSTER, "p1", tell(LINEUP, "p1", picks.split()).next) == prompt


def test_what_cannot_all_be_true_is_said_with_names():
    claims = {
        "p1": Story(role="seer", places=("p3",), faces=("werewolf",)),
        "p2": Story(role="seer"),
        "p3": Story(role="villager"),
    }
    board = view(TABLE.state)._replace(claims=claims, announcements=(Shielded("", "p3"),))
    assert warnings(board) == [
        "⚠️ Ana and Ben claim the one Seer.",
        "⚠️ On Cy: Ana says Werewolf, Cy says Villager.",
        "⚠️ Ana could not touch Cy's card: it has a shield.",
    ]


@pytest.mark.parametrize(
    ("stories", "clash"),
    [
        (["werewolf p2", "villager"], "On Ben: Ana says Werewolf, Ben says Villager."),
        (["werewolf nobody", "werewolf"], "On Ben: Ana says no Werewolf, Ben says Werewolf."),
        (["werewolf"] * 3, "Ana, Ben, and Cy claim Werewolf, but there are only 2."),
        (["seer p3 robber", "robber"], "The stories of Ana and Ben need 2 Robber cards, not 1."),
    ],
)
def test_a_warning_says_what_clashes(stories, clash):
    seen = view(TABLE.state)
    told = (
        tell(Lineup.of(seen), player, each.split())
        for player, each in zip(seen.players, stories, strict=False)
    )
    claims = {player: each.story for player, each in zip(seen.players, told, strict=False)}
    assert f"⚠️ {clash}" in warnings(seen._replace(claims=claims))


def warnings(board):
    return [warning(ROSTER, board, each) for each in table_of(board).warnings]


@pytest.mark.parametrize(
    ("picks", "text"),
    [
        ("seer p3 werewolf", "Seer. Cy is a Werewolf."),
        ("robber p2 seer", "Robber. Took the Seer from Ben."),
        ("troublemaker p2 p3", "Troublemaker. Swapped Ben and Cy."),
        ("mason p2 nobody", "Mason. With Ben."),
    ],
)
def test_the_board_has_a_story_in_brief(picks, text):
    assert story_in_brief(ROSTER, LINEUP, "p1", tell(LINEUP, "p1", picks.split()).story) == text
