from collections import Counter
from random import Random

import pytest

from engine.game.phase import Phase
from engine.game.view import view
from engine.night.actions import Looked, Moved, answers_of, known_to, moved
from engine.night.steps import Step
from engine.rulesets import NEWEST
from engine.settings import Settings
from tests.games import BASE_ROLES, play_round, random_game, random_table


def one_role_at_a_time(state):
    """The same answers at a real table, and what each player knew when they gave each."""
    answers = {player: answers_of(player, state.actions) for player in state.players}
    knew = {player: [] for player in state.players}

    def answer(night, player, ask):
        if not ask.by_chance:
            knew[player].append((ask.prompt, ask.options, known_to(player, night.actions)))
        return answers[player].pop(0)

    return state.rules.play_night(state.players, state.dealt, state.lobby.settings, answer), knew


@pytest.mark.parametrize("roles", [BASE_ROLES, list(NEWEST.roles)], ids=["base", "all"])
def test_rounds_give_the_result_and_the_knowledge_of_a_real_table(roles):
    woke = set()
    for seed in range(500):
        table, chance = random_table(seed, roles=roles), Random(seed)
        knew = {player: [] for player in table.state.players}
        told_early = []
        while table.state.phase is Phase.NIGHT:
            told_early += table.state.current_round.told
            for player, question in table.state.current_round.questions.items():
                notes = view(table.state, player).secrets.notes
                knew[player].append((question.prompt, question.options, notes))
            play_round(table, chance)

        night, knew_at_a_table = one_role_at_a_time(table.state)
        assert table.state.actions == tuple(night.actions), seed
        assert knew == knew_at_a_table, seed
        assert set(told_early) <= set(night.actions), seed
        woke |= {table.state.dealt[action.by] for action in night.actions}
    assert woke == {card for card in roles if NEWEST.roles[card].having(Step)}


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
