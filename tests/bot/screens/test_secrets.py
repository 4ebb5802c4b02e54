"""A card speaks to its player."""

from random import Random

import pytest

from bot.delivery.popups import paged
from bot.locales import LANGUAGES, words
from bot.screens.answers import refusal_text
from bot.screens.choices import choice_echo
from bot.screens.flavor import LINES, flavor
from bot.screens.markup import as_plain, utf16_length
from bot.screens.roster import Roster, role_name
from bot.screens.secrets import secrets_text, vote_echo
from engine.decks.named import NAMED
from engine.decks.plan import DeckPlan
from engine.game import commands as cmd
from engine.game.phase import Phase
from engine.game.view import view
from engine.rulesets import NEWEST
from tests.games import FOURTEEN, NAMES, Table, play_round, random_table
from tests.scripted import Scripted


def card(game, name, **options):
    return secrets_text(game.roster, game.view_of(name), **options)


def test_a_robber_who_took_a_wolf_is_told_what_that_means():
    game = Scripted(Ana="robber", Ben="werewolf", Cy="seer").night(Ana="Ben")
    assert card(game, "Ana").splitlines()[:2] == [
        "💰 You went to bed as the Robber. You swapped cards with Ben. "
        "Your card is now a Werewolf. You are with the wolves now!",
        "You win if no wolf dies.",
    ]


@pytest.mark.parametrize(("third", "named"), [("villager", False), ("tanner", True)])
def test_the_tanner_is_named_only_if_he_is_in_the_deck(third, named):
    game = Scripted(Ana="werewolf", Ben="paranormal_investigator", Cy=third)
    assert ["Tanner" in card(game, name) for name in ("Ana", "Ben")] == [named] * 2


@pytest.mark.parametrize("random_drunk", [False, True])
def test_a_drunk_is_told_if_chance_chooses(random_drunk):
    game = Scripted(Ana="drunk", Ben="werewolf", Cy="seer", settings={"random_drunk": random_drunk})
    text = card(game, "Ana")
    assert ("Chance chose for you." in text, "Tap a center card" in text) == (
        random_drunk,
        not random_drunk,
    )


def test_by_day_a_card_still_says_what_it_does_and_how_it_wins():
    game = Scripted(Ana="tanner", Ben="hunter", Cy="werewolf").night()
    assert "You win only if you die." in card(game, "Ana")
    assert "If you die, so does whoever you voted for.\nYou win if a wolf dies." in card(
        game, "Ben"
    )


def test_half_a_new_choice_says_that_the_old_one_stands():
    game = Scripted(Ana="seer", Ben="werewolf", Cy="robber")
    for place in ("p2", "c2"):
        game.send(cmd.Pick, player="p1", round=1, place=place)
    mine = game.view_of("Ana")
    assert choice_echo(game.roster, mine, mine.secrets).endswith("Until then, Ben stands.")


def test_one_who_wakes_later_is_told_when_and_what_for():
    game = Scripted(Ana="sentinel", Ben="werewolf", Cy="seer")
    assert "You may look at another player's card" in card(game, "Cy")
    assert "You wake in round 2." in card(game, "Cy")


def test_a_bodyguards_vote_is_confirmed_as_a_protection():
    game = Scripted(Ana="bodyguard", Ben="werewolf", Cy="seer").night()
    assert vote_echo(game.roster, game.view_of("Ana"), "p2").startswith("You guard Ben")
    assert vote_echo(game.roster, game.view_of("Cy"), "p2") == "You voted for Ben."


@pytest.mark.parametrize(
    ("place", "reason"),
    [
        ("p2", "Ben's card is under a shield."),
        ("p3", "You cannot choose yourself."),
        ("c1", "That is a center card, and you need a player."),
    ],
)
def test_an_illegal_choice_gets_its_reason_and_what_to_do(place, reason):
    game = Scripted(Ana="sentinel", Ben="werewolf", Cy="robber")
    game.send(cmd.Act, player="p1", round=1, places=["p2"])
    game.run_out_the_clock()
    refusal = game.send(cmd.Pick, player="p3", round=2, place=place)
    told = refusal_text(game.roster, game.view_of("Cy"), refusal)
    assert told.startswith(f"{reason}\nTap a player")


def test_a_panel_has_the_tip_that_a_popup_has_no_room_for():
    game = Scripted(Ana="robber", Ben="werewolf", Cy="tanner", Dee="troublemaker").night(Ana="Ben")
    assert "Tip:" not in card(game, "Ana")
    assert "Tip:" in card(game, "Ana", room=1000)


def cards_of(plan, say):
    for deck in plan.decks or NEWEST.basic:
        players = len(deck) - 3
        table = Table(
            [f"{NAMES[n % 10]}{'a' * (n // 10)}" for n in range(players)],
            deck,
            players,
        )
        roster, chance = Roster(say, table.game.record), Random(players)
        table.deal()
        while True:
            for player in table.state.players:
                yield table.state.dealt[player], secrets_text(roster, view(table.state, player))
            if table.state.phase is not Phase.NIGHT:
                break
            play_round(table, chance)


def test_nine_in_ten_english_cards_need_one_page_and_name_the_dealt_role_first():
    say = words("en")
    cards = [each for plan in (DeckPlan(), *NAMED.values()) for each in cards_of(plan, say)]
    assert sum(utf16_length(text) <= 200 for _, text in cards) >= 0.9 * len(cards)
    assert all(text.split(".")[0].endswith(role_name(say, dealt)) for dealt, text in cards)


@pytest.mark.parametrize("moment", LINES)
def test_a_group_hears_six_different_lines_in_six_games(moment):
    record = Table().game.record
    rosters = (Roster(words("en"), record.model_copy(update={"number": n})) for n in range(5, 11))
    assert len({flavor(roster, moment) for roster in rosters}) == 6


def test_at_dusk_a_later_round_is_named_as_its_heading_will_name_it():
    game = Scripted(Ana="vampire", Ben="werewolf", Cy="seer")
    assert "You wake after dusk." in card(game, "Cy")


def test_a_robber_who_took_the_doppelganger_is_not_told_to_copy():
    game = Scripted(Ana="robber", Ben="doppelganger", Cy="werewolf").night(Ana="Ben")
    told = card(game, "Ana", room=1000)
    assert "You win as the role that your new card copied" in told
    assert "you copy" not in told.lower()


def test_a_panel_leaves_an_announcement_to_the_board_below_it():
    game = Scripted(Ana="villager", Ben="curator", Cy="werewolf").night(Ben="Cy")
    assert "Cy has an artifact." in card(game, "Ana", room=1000)
    assert "Cy has an artifact." not in card(game, "Ana", room=1000, on_panel=True)


def test_a_robber_who_took_a_plain_card_is_not_told_that_she_slept():
    game = Scripted(Ana="robber", Ben="villager", Cy="werewolf").night(Ana="Ben")
    assert "sleep" not in card(game, "Ana", room=1000)


@pytest.fixture(scope="module")
def nights():
    """The records of some games, each with every player's view of every round."""
    found = []
    for seed in range(25):
        table, chance, views = random_table(seed, names=FOURTEEN), Random(seed), []
        while table.state.phase is Phase.NIGHT:
            views += [view(table.state, player) for player in table.state.players]
            play_round(table, chance)
        found.append((table.game.record, views))
    return found


@pytest.mark.parametrize("language", LANGUAGES)
def test_what_to_tap_is_never_left_out_of_a_popups_first_page(nights, language):
    say = words(language)
    for record, views in nights:
        roster = Roster(say, record)
        for own in views:
            first_page = paged(say, as_plain(secrets_text(roster, own)))[0]
            task = as_plain(choice_echo(roster, own, own.secrets))
            assert task in first_page or own.secrets.final, first_page


def test_a_copied_wolf_is_promised_no_question_that_may_never_come():
    game = Scripted(Ana="doppelganger", Ben="werewolf", Cy="seer")
    game.send(cmd.Pick, player="p1", round=1, place="p2")
    game.send(cmd.Look, player="p1", round=1)
    told = card(game, "Ana")
    assert ("You wake in round 2." in told, "Tap a center card" in told) == (True, False)


def test_a_witch_who_never_looks_is_warned_and_is_not_told_that_she_passed():
    game = Scripted(Ana="witch", Ben="werewolf", Cy="seer")
    game.send(cmd.Pick, player="p1", round=1, place="c1")
    assert "or your turn goes unused" in card(game, "Ana")
    game.run_out_the_clock()
    assert ("Your turn went unused." in card(game, "Ana"), "pass" in card(game, "Ana")) == (
        True,
        False,
    )
