import pytest

from engine.chance import Chance
from engine.decks.limits import fault_of
from engine.decks.named import NAMED, surprise_plan
from engine.decks.plan import missing_cards
from engine.rulesets import NEWEST
from engine.settings import Settings

MOST_ROUNDS = {"classic": 2, "daybreak": 2, "chaos": 2}
SURPRISES = [surprise_plan(Chance(str(seed), "surprise")) for seed in range(5)]


@pytest.mark.parametrize("plan", [*NAMED.values(), *SURPRISES], ids=lambda plan: plan.name)
def test_a_plan_has_a_legal_deck_with_a_short_night_for_every_table(plan):
    for players in range(3, 15):
        deck = plan.deck_for(NEWEST, players)
        assert missing_cards(deck, players) == 0
        assert fault_of(NEWEST, deck) is None
        assert len(NEWEST.plan_rounds(deck, Settings())) <= MOST_ROUNDS.get(plan.name, 3)


def test_the_named_decks_use_every_role():
    assert list(NAMED) == ["first_game", "classic", "daybreak", "chaos", "vampire", "epic_battle"]
    assert {card for plan in NAMED.values() for deck in plan.decks for card in deck} == set(
        NEWEST.roles
    )


def test_an_epic_battle_has_both_kinds_of_monster():
    for deck in NAMED["epic_battle"].decks:
        assert len({NEWEST.roles[card].team for card in deck if NEWEST.roles[card].monster}) == 2


def test_a_first_game_has_a_night_of_one_round():
    assert {len(NEWEST.plan_rounds(deck, Settings())) for deck in NAMED["first_game"].decks} == {1}


def test_a_surprise_follows_from_its_seed():
    assert surprise_plan(Chance("0", "surprise")) == SURPRISES[0]
    assert len({plan.decks for plan in SURPRISES}) == len(SURPRISES)
