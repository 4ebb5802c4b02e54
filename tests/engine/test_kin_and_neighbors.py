"""Warnings about "a wolf", and about roles that may only choose a neighbor."""

import pytest

from engine.game.claims import Detail, Story
from engine.night.actions import Revealed
from engine.rulesets import NEWEST
from engine.settings import Settings
from engine.stories.contradictions import contradictions
from engine.stories.telling import Lineup, tell

PLAYERS = ("a", "b", "c", "d", "e")


def found(deck, public=(), **claims):
    lineup = Lineup(NEWEST, (*deck.split(), "villager", "villager"), Settings(), PLAYERS)
    return [(each.kind, each.players) for each in contradictions(lineup, claims, public)]


def saw(place, face):
    return Story.of("seer", [Detail("look", (place,), face)])


@pytest.mark.parametrize(("plain", "other"), [("werewolf", "dream_wolf"), ("vampire", "master")])
def test_a_plain_face_is_any_card_of_its_kind(plain, other):
    deck, one = f"{plain} {other} seer", Story(role=plain)
    assert found(deck, a=saw("b", plain), b=Story(role=other)) == []
    assert found(deck, [Revealed("e", "b", other)], a=saw("b", plain)) == []
    assert found(deck, [Revealed("e", "b", plain)], a=saw("b", other)) == [("face_up", ("a",))]
    assert found(deck, a=saw("b", plain), c=one) == []
    assert found(deck, a=saw("b", plain), c=one, d=one) == [("too_many", ("a", "c", "d"))]


@pytest.mark.parametrize(
    ("role", "kind", "what"), [("thing", "tap", ""), ("diseased", "mark", "disease")]
)
def test_only_a_neighbor_can_have_been_chosen(role, kind, what):
    deck = f"werewolf doppelganger {role}"
    for place, warnings in {"b": [], "e": [], "c": [("too_far", ("a",))]}.items():
        deed = Detail(kind, (place,), what)
        assert found(deck, a=Story.of(role, [deed])) == warnings
        copy = Story.of("doppelganger", [Detail("copy", ("d",), role), deed])
        assert found(deck, a=copy) == warnings


def test_company_is_called_by_the_plain_name():
    lineup = Lineup(NEWEST, ("vampire", "master", "seer", "villager"), Settings(), PLAYERS)
    master = tell(lineup, "a", ["master", "b"]).story
    [clash] = contradictions(lineup, {"a": master, "b": Story(role="seer")}, ())
    assert [side.card for side in clash.sides] == ["vampire", "seer"]
