"""Believing every true story moves the cards just as the night did."""

from random import Random

from engine.computer.reasons import Reasons
from engine.game import commands as cmd
from engine.game.claims import Detail, Story, details_of
from engine.game.phase import Phase
from engine.game.view import view
from engine.night.actions import Moved, Shielded, moved, only
from engine.rulesets import NEWEST
from engine.stories.moves import claimed_deeds
from tests.games import NAMES, Table, play_round, random_deck


def after(rings, places):
    cards = {place: place for place in places}
    for ring in rings:
        cards = moved(cards, ring)
    return cards


def nights_told_truly(games, roles):
    """Each night, the public view once everybody has told of it, and the moves that were made."""
    for seed in range(games):
        chance = Random(seed)
        table = Table(NAMES, random_deck(chance, len(NAMES), roles), seed)
        table.deal()
        while table.state.phase is Phase.NIGHT:
            play_round(table, chance)
        night = table.state
        if night.omens.get("ripple", ("",))[0] == "shuffle":
            continue  # Nobody knows whether those two cards moved.
        for player in night.players:
            story = Story.of(night.dealt[player], details_of(player, night.actions))
            table.send(cmd.Claim, player=player, story=story)
        yield night, view(table.state), [move.places for move in only(Moved, night.actions)]


def test_whatever_the_deck():
    with_several_moves = 0
    for night, seen, real in nights_told_truly(150, list(NEWEST.roles)):
        claimed = [deed.ring for deed in claimed_deeds(seen)]
        ended = after(real, night.dealt)
        assert after(claimed, night.dealt) == ended, night.dealt
        reasons = Reasons(seen, night.players[0])
        assert {place: reasons.origin(place)[0] for place in ended} == ended, night.dealt
        if len(real) > 1:
            with_several_moves += 1
    assert with_several_moves > 30


def test_a_shift_is_no_move_of_a_shielded_card():
    shielded_in_a_shift = 0
    roles = [
        "sentinel",
        "village_idiot",
        "villager",
        "robber",
        "seer",
        "tanner",
        "hunter",
        "minion",
        "mason",
        "prince",
    ]
    for night, seen, real in nights_told_truly(40, roles):
        reasons = Reasons(seen, night.players[0])
        for player in night.players:
            assert bool(reasons.movers(player)) == any(player in ring for ring in real)
        if any(len(ring) > 2 for ring in real) and any(only(Shielded, night.actions)):
            shielded_in_a_shift += 1
    assert shielded_in_a_shift > 2


def test_a_story_acts_as_its_last_copy_and_as_nothing_if_that_has_no_face():
    def copying(*faces):
        return Story.of("doppelganger", [Detail("copy", ("p2",), face) for face in faces])

    assert copying().acted_as == "doppelganger"
    assert copying("copycat", "alien").acted_as == "alien"
    assert copying("").acted_as == ""
