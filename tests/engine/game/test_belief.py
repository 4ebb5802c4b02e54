import pytest

from engine.game.belief import believed_role
from engine.game.claims import Detail, Story, is_true
from engine.night.actions import Copied, Gave, Looked, Moved, Revealed
from engine.rulesets import NEWEST

LOOK = Looked("me", "c1", "werewolf")
TAKE = Moved("me", ("c1", "me"))


@pytest.mark.parametrize(
    ("dealt", "notes", "believed"),
    [
        ("witch", [LOOK, TAKE], "werewolf"),
        ("witch", [LOOK, Moved("me", ("c1", "you"))], "witch"),
        ("drunk", [TAKE], None),
        ("doppelganger", [Copied("me", "tanner")], "tanner"),
        ("seer", [Gave("", "me", "claw")], "werewolf"),
        ("seer", [Revealed("", "me", "robber")], "robber"),
    ],
)
def test_a_player_believes_in_the_last_card_that_they_could_follow(dealt, notes, believed):
    assert believed_role(NEWEST, "me", dealt, notes) == believed


@pytest.mark.parametrize(
    ("seen", "told", "true"),
    [
        ("dream_wolf", "werewolf", True),
        ("count", "vampire", True),
        ("werewolf", "dream_wolf", False),
        ("minion", "werewolf", False),
        ("count", "werewolf", False),
    ],
)
def test_any_monster_may_be_called_by_the_plain_name_of_its_kind(seen, told, true):
    look = [Looked("me", "you", seen)]
    flat = Story(role="seer", places=("you",), faces=(told,))
    assert is_true(flat, "me", "seer", look) is true
    assert is_true(Story.of("seer", [Detail("look", ("you",), told)]), "me", "seer", look) is true
    assert is_true(Story(role=told), "me", seen, []) is true
