from collections import Counter
from random import Random

import pytest

from engine.decks.limits import fault_of
from engine.decks.named import NAMED
from engine.game import commands as cmd
from engine.refusals import Why
from engine.rulesets import NEWEST, ruleset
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
    assert 2 * sum(NEWEST.roles[card].innocent for card in table.state.deck) >= len(
        table.state.deck
    )
    table.deal()
    assert table.state.dealt


def monsters(table):
    return [card for card in table.state.deck if NEWEST.roles[card].monster]


@pytest.mark.parametrize(("version", "wolves"), [(3, 4), (4, 2)])
def test_ten_roles_for_four_players_fit_with_two_wolves_from_ruleset_4_on(version, wolves):
    table = Table(NAMES[:4], rules=ruleset(version))
    village = ("witch", "prince", "hunter", "sentinel", "revealer", "curator", "drunk", "bodyguard")
    table.send(cmd.ChangeDeck, player="p1", add=("alpha_wolf", "mystic_wolf", *village))
    table.send(cmd.FitDeck, player="p1")
    assert (len(monsters(table)), len(table.state.deck)) == (wolves, 7)


def test_the_view_has_the_cards_that_went_until_the_deck_changes_again():
    table = Table(NAMES[:4])
    table.send(cmd.ChangeDeck, player="p1", add=("alpha_wolf", "mystic_wolf", "witch"))
    table.send(cmd.FitDeck, player="p1")
    assert Counter(table.handle.view().taken_out) == {"werewolf": 2, "villager": 1}
    table.send(cmd.ChangeDeck, player="p1", add=("hunter",))
    assert table.handle.view().taken_out == ()


def test_a_battle_keeps_both_its_packs():
    table = Table(NAMES[:4])
    table.send(cmd.ChangeDeck, player="p1", add=("vampire", "alpha_wolf", "mystic_wolf"))
    table.send(cmd.FitDeck, player="p1")
    assert monsters(table) == ["vampire", "mystic_wolf"]


def test_a_deck_that_shrinks_with_its_table_gives_up_wolves_that_nobody_added():
    table = Table(FOURTEEN[:13])
    table.send(cmd.ChangeDeck, player="p1", add=("mystic_wolf",))
    for number in range(5, 14):
        table.send(cmd.Leave, player=f"p{number}", target=f"p{number}")
    assert (len(monsters(table)), len(table.state.deck)) == (2, 7)
    assert "mystic_wolf" in table.state.deck


def test_a_locked_deck_does_not_change_by_way_of_computers():
    table = Table()
    table.send(cmd.Lock, player="p1", locked=True)
    table.send(cmd.AddComputers, player="p1", computers=("p4",))
    assert table.send(cmd.AddComputers, player="p2", computers=("p5",)).why is Why.LOCKED
    assert table.send(cmd.Leave, player="p2", target="p4").why is Why.LOCKED
    table.send(cmd.Leave, player="p2", target="p4", admin=True)
    table.send(cmd.Leave, player="p3", target="p3")
    assert table.state.players == ("p1", "p2")


@pytest.mark.parametrize("name", NAMED)
def test_a_named_deck_fits_every_table(name):
    assert [len(NAMED[name].deck_for(NEWEST, size)) - 3 for size in SIZES] == list(SIZES)
