import pytest

from engine.belief import believed_role
from engine.deeds import Deed

LOOK = Deed("look", "me", ("c1",), "werewolf")
TAKE = Deed("move", "me", ("c1", "me"))


@pytest.mark.parametrize(
    ("dealt", "notes", "believed"),
    [
        ("witch", [LOOK, TAKE], "werewolf"),
        ("witch", [LOOK, Deed("move", "me", ("c1", "you"))], "witch"),
        ("drunk", [TAKE], None),
        ("doppelganger", [Deed("copy", "me", (), "tanner")], "tanner"),
        ("seer", [Deed("gift", "", ("me",), "claw")], "werewolf"),
        ("seer", [Deed("reveal", "", ("me",), "robber")], "robber"),
    ],
)
def test_a_player_believes_in_the_last_card_that_they_could_follow(dealt, notes, believed):
    assert believed_role("me", dealt, notes) == believed
