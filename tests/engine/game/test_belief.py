import pytest

from engine.game.belief import believed_role
from engine.night.actions import Action

LOOK = Action("look", "me", ("c1",), "werewolf")
TAKE = Action("move", "me", ("c1", "me"))


@pytest.mark.parametrize(
    ("dealt", "notes", "believed"),
    [
        ("witch", [LOOK, TAKE], "werewolf"),
        ("witch", [LOOK, Action("move", "me", ("c1", "you"))], "witch"),
        ("drunk", [TAKE], None),
        ("doppelganger", [Action("copy", "me", (), "tanner")], "tanner"),
        ("seer", [Action("gift", "", ("me",), "claw")], "werewolf"),
        ("seer", [Action("reveal", "", ("me",), "robber")], "robber"),
    ],
)
def test_a_player_believes_in_the_last_card_that_they_could_follow(dealt, notes, believed):
    assert believed_role("me", dealt, notes) == believed
