from engine.computer.hearing import Account, Hearing
from engine.computer.worlds import chance_that, public_worlds
from engine.game.claims import Detail, Story
from engine.night.actions import SwappedMarks, only
from engine.rulesets import NEWEST
from engine.settings import Settings
from engine.stories.telling import Lineup


def test_a_gremlin_who_tells_of_a_swap_of_marks_is_believed():
    players = ("p1", "p2", "p3", "p4")
    deck = ("vampire", "gremlin", "seer", "robber", "villager", "villager", "villager")
    story = Story(role="gremlin", details=(Detail("swap_marks", ("p2", "p3")),))
    hearing = Hearing(Lineup(NEWEST, deck, Settings(), players), (), (), (Account("p1", story),))
    worlds = public_worlds(hearing)
    assert chance_that(worlds, lambda world: any(only(SwappedMarks, world.night.actions))) > 0.4
