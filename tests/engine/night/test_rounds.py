from collections import Counter

import pytest

from engine.game.view import view
from engine.night.actions import Looked, Moved, moved
from engine.rulesets import NEWEST, SECOND
from engine.settings import Settings
from tests.games import random_game, random_table


def test_cards_are_only_ever_moved():
    for seed in range(300):
        state = random_game(seed).state
        cards = dict(state.dealt)
        for action in state.actions:
            if isinstance(action, Looked):
                assert action.face == cards[action.place], seed
            if isinstance(action, Moved):
                cards = moved(cards, action.at)
        assert cards == state.outcome.final, seed
        assert Counter(cards.values()) == Counter(state.dealt.values()), seed


@pytest.mark.parametrize(
    ("deck", "settings", "seconds"),
    [
        *((deck, {}, [45]) for deck in NEWEST.basic),
        (NEWEST.from_keys("WWSRTVVVAMMNKHI"), {}, [45]),
        (NEWEST.from_keys("WWSRTD"), {}, [23, 45]),
        (NEWEST.from_keys("WWVVVD"), {}, [23, 45]),
        (NEWEST.from_keys("WWVVVS"), {"lone_wolf": False}, [23]),
        (NEWEST.from_keys("WWVVSK"), {"lone_wolf": False, "random_drunk": True}, [23]),
        (NEWEST.from_keys("WWVVVA"), {"lone_wolf": False}, [23]),
        ((*NEWEST.from_keys("WWSRT"), "witch"), {}, [45]),
        ((*NEWEST.from_keys("WWSRT"), "sentinel"), {}, [23, 45]),
        ((*NEWEST.from_keys("WWSRT"), "bodyguard"), {"pace": "relaxed"}, [90]),
    ],
)
def test_the_rounds_follow_from_the_deck_and_the_settings(deck, settings, seconds):
    assert [
        each.length / 1000 for each in NEWEST.plan_rounds(deck, Settings(**settings))
    ] == seconds


@pytest.mark.parametrize(
    ("deck", "rounds"),
    [
        ("WWSR witch paranormal_investigator mystic_wolf", "night"),
        ("WSRV witch alpha_wolf", "night night"),
        ("DWWSR witch paranormal_investigator", "night night"),
        ("WSR witch paranormal_investigator mystic_wolf sentinel", "night night"),
        ("DWWSR sentinel", "night night night"),
        ("WWSRT marksman", "night"),
        ("VVV vampire master cupid", "dusk"),
        (
            "S vampire master cupid priest assassin apprentice_assassin marksman gremlin",
            "dusk night",
        ),
        ("SRV vampire count cupid witch marksman pickpocket gremlin", "dusk dusk night"),
        ("DSV vampire copycat cupid", "dusk dusk night"),
        ("SRV vampire count copycat", "dusk dusk dusk night"),
    ],
)
def test_a_round_ends_only_where_a_question_depends_on_an_open_choice(deck, rounds):
    planned = NEWEST.plan_rounds(NEWEST.from_keys(deck), Settings())
    assert ["dusk" if each.dusk else "night" for each in planned] == rounds.split()


def test_the_witch_takes_two_rounds_before_ruleset_3():
    assert len(SECOND.plan_rounds(SECOND.from_keys("WWSRT witch"), Settings())) == 2


def test_wolves_minion_and_masons_are_told_of_each_other_at_once():
    state = random_table(0, names="ABCDEFGHIJ", deck=NEWEST.basic[7]).state
    wolves = tuple(player for player in state.players if state.dealt[player] == "werewolf")
    meeting = [player for player in state.players if NEWEST.roles[state.dealt[player]].key in "WNM"]
    assert len(meeting) > 2
    for player in meeting:
        alike = [other for other in state.players if state.dealt[other] == state.dealt[player]]
        shown = (
            wolves if state.dealt[player] == "minion" else tuple(p for p in alike if p != player)
        )
        assert [note.at for note in view(state, player).secrets.notes] == [shown]
