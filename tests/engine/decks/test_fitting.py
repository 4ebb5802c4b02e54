from collections import Counter
from random import Random

import pytest

from engine.decks.limits import fault_of
from engine.decks.named import NAMED
from engine.game import commands as cmd
from engine.refusals import Why
from engine.rulesets import NEWEST
from tests.games import FOURTEEN, NAMES, Table, random_deck

SIZES = range(3, NEWEST.max_players + 1)


def test_a_changed_deck_follows_the_players_and_keeps_what_was_chosen():
    table = Table(NAMES[:5])
    table.send(cmd.ChangeDeck, player="p2", add=("hunter",))
    assert table.state.deck == NEWEST.from_keys("WWSRTVVVH")
    table.send(cmd.Leave, player="p5", target="p5")
    assert table.state.deck == NEWEST.from_keys("WWSRTVH")
    table.send(cmd.Join, player="p5")
    assert table.state.deck == NEWEST.from_keys("WWSRTVVH")


def test_a_card_that_was_taken_out_does_not_come_back_as_a_filler():
    table = Table()
    table.send(cmd.ChangeDeck, player="p1", remove=("villager",))
    table.send(cmd.Join, player="p4")
    assert table.state.deck == NEWEST.from_keys("WWSRTHK")


def test_the_fix_drops_the_earliest_choice_when_there_is_nothing_else_to_drop():
    table, chosen = Table(), ("witch", "prince", "tanner", "hunter", "sentinel")
    for card in chosen:
        table.send(cmd.ChangeDeck, player="p1", add=(card,))
    assert table.deal().why is Why.TOO_MANY_CARDS
    table.send(cmd.FitDeck, player="p2")
    assert Counter(table.state.deck) == Counter(("werewolf", "werewolf", *chosen[1:]))


@pytest.mark.parametrize("seed", range(40))
def test_any_deck_can_be_dealt_at_any_table_after_one_fix(seed):
    chance = Random(seed)
    table = Table(FOURTEEN[: chance.choice(SIZES)], random_deck(chance, chance.choice(SIZES)))
    table.send(cmd.ChangeDeck, player="p1", add=(chance.choice(list(NEWEST.roles)),))
    table.send(cmd.FitDeck, player="p1")
    assert fault_of(NEWEST, table.state.deck) is None
    table.deal()
    assert table.state.dealt


@pytest.mark.parametrize("name", NAMED)
def test_a_named_deck_fits_every_table(name):
    assert [len(NAMED[name].deck_for(NEWEST, size)) - 3 for size in SIZES] == list(SIZES)
