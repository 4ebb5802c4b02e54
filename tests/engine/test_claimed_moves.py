"""Believing every true story moves the cards just as the night did."""

from random import Random

from engine.game import commands as cmd
from engine.game.claims import Detail, Story, details_of
from engine.game.phase import Phase
from engine.game.view import view
from engine.night.actions import Moved, moved, only
from engine.rulesets import NEWEST
from engine.stories.moves import claimed_deeds
from tests.games import NAMES, Table, play_round, random_deck


def after(rings, places):
    cards = {place: place for place in places}
    for ring in rings:
        cards = moved(cards, ring)
    return cards


def test_whatever_the_deck():
    with_several_moves = 0
    for seed in range(150):
        chance = Random(seed)
        table = Table(NAMES, random_deck(chance, len(NAMES), list(NEWEST.roles)), seed)
        table.deal()
        while table.state.phase is Phase.NIGHT:
            play_round(table, chance)
        night = table.state
        if night.omens.get("ripple", ("",))[0] == "shuffle":
            continue  # Nobody knows whether those two cards moved.
        for player in night.players:
            story = Story.of(night.dealt[player], details_of(player, night.actions))
            table.send(cmd.Claim, player=player, story=story)
        real = [move.places for move in only(Moved, night.actions)]
        claimed = [deed.ring for deed in claimed_deeds(view(table.state))]
        assert after(claimed, night.dealt) == after(real, night.dealt), seed
        if len(real) > 1:
            with_several_moves += 1
    assert with_several_moves > 30


def test_a_story_acts_as_its_last_copy_and_as_nothing_if_that_has_no_face():
    def copying(*faces):
        return Story.of("doppelganger", [Detail("copy", ("p2",), face) for face in faces])

    assert copying().acted_as == "doppelganger"
    assert copying("copycat", "alien").acted_as == "alien"
    assert copying("").acted_as == ""
