import pytest

from engine.game.belief import believed_role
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
