from collections import Counter
from hashlib import sha256

import pytest

from engine.game import commands as cmd
from engine.game.decide.clock import deadline
from engine.game.limits import COMMANDS_PER_PERIOD, MOST_EXTENSIONS
from engine.game.phase import Phase
from engine.game.view import view
from engine.night.actions import answers_of
from engine.refusals import Refusal, Why
from engine.rulesets import NEWEST, ruleset
from engine.settings import MINUTE, SECOND
from tests.games import FOURTEEN, NAMES, Table, in_phase


def holding(card, keys="WWSRTK", **settings):
    """A dealt game, the player who holds this card, and the other two."""
    for seed in range(100):
        table = Table(deck=NEWEST.from_keys(keys), seed=seed, **settings)
        table.deal()
        for player in table.state.players:
            if table.state.dealt[player] == card:
                return table, player, [p for p in table.state.players if p != player]
    raise AssertionError


def tap(table, player, *places):
    return [table.send(cmd.Pick, player=player, round=1, place=place) for place in places][-1]


def answers(table, player):
    table.run_out_the_clock()
    return answers_of(player, table.state.actions)


def test_before_the_third_ruleset_a_changed_deck_stays_as_it_is():
    table = Table(NAMES[:5], rules=ruleset(2))
    assert table.state.deck == NEWEST.from_keys("WWSRTVVV")
    table.send(cmd.ChangeDeck, player="p2", add=("hunter",))
    table.send(cmd.Leave, player="p5", target="p5")
    assert table.state.deck == NEWEST.from_keys("WWSRTVVVH")
    assert table.deal() == Refusal(why=Why.TOO_MANY_CARDS, count=2)


@pytest.mark.parametrize(
    ("add", "remove", "why"),
    [
        ("S", "", Why.BOX_LIMIT),
        ("VVV", "", Why.BOX_LIMIT),
        ("", "WW", Why.TOO_FEW_MONSTERS),
        ("I", "RT", Why.NEEDS_MOVER),
        ("", "H", Why.NOT_IN_DECK),
    ],
)
def test_the_lobby_keeps_a_deck_within_its_limits(add, remove, why):
    table = Table()
    refusal = table.send(
        cmd.ChangeDeck, player="p1", add=NEWEST.from_keys(add), remove=NEWEST.from_keys(remove)
    )
    assert (refusal.why, table.state.deck) == (why, NEWEST.basic[0])


def test_one_wolf_is_enough_from_the_third_ruleset_on():
    old, new = Table(rules=ruleset(2)), Table(rules=ruleset(3))
    assert old.send(cmd.ChangeDeck, player="p1", remove=("werewolf",)).why is Why.TOO_FEW_MONSTERS
    new.send(cmd.ChangeDeck, player="p1", remove=("werewolf",))
    assert new.state.deck == NEWEST.from_keys("WSRTV")


@pytest.mark.parametrize(("version", "seats"), [(2, 10), (3, 14)])
def test_the_basic_deck_fits_a_full_table(version, seats):
    table = Table(FOURTEEN[:seats], rules=ruleset(version))
    table.send(cmd.Join, player="late")
    assert table.state.lobby.queue == (("late",) if version == 3 else ())
    table.deal()
    assert (len(table.state.dealt), len(table.state.rounds)) == (seats + 3, 1)


@pytest.mark.parametrize("keys", ["M", "MM"])
def test_the_masons_come_and_go_as_a_pair(keys):
    table = Table()
    table.send(cmd.ChangeDeck, player="p1", add=NEWEST.from_keys(keys))
    assert table.state.deck.count("mason") == 2
    table.send(cmd.ChangeDeck, player="p1", remove=NEWEST.from_keys(keys))
    assert table.state.deck == NEWEST.basic[0]


def test_another_wolf_can_stand_in_for_a_werewolf():
    table = Table()
    table.send(cmd.ChangeDeck, player="p1", add=("alpha_wolf",), remove=("werewolf",))
    table.deal()
    assert table.state.dealt["c4"] == "werewolf"
    assert view(table.state).deck.count("werewolf") == 1


def test_the_order_of_joining_does_not_affect_the_deal():
    first, second = Table(NAMES[:5]), Table(NAMES[:5])
    for player in ("p3", "p1"):
        second.send(cmd.Leave, player=player, target=player)
        second.send(cmd.Join, player=player)
    assert first.state.players != second.state.players
    assert first.deal()[0] == second.deal()[0]


def test_over_many_deals_each_seat_gets_each_card_and_each_player_each_seat_equally_often():
    cards, seats, deals = Counter(), Counter(), 1800
    for seed in range(deals):
        dealt = Table(deck=NEWEST.from_keys("WWSRTV"), seed=seed).deal()[0]
        cards.update(item for item in dealt.cards.items() if item[1] != "werewolf")
        seats.update(enumerate(dealt.seats))
    assert len(cards) == 24
    assert all(count == pytest.approx(deals / 6, rel=0.2) for count in cards.values())
    assert list(seats.values()) == [pytest.approx(deals / 3, rel=0.12)] * 9


def test_the_commitment_is_the_hash_of_the_seed():
    lobby = Table().state.lobby
    assert lobby.commitment == sha256(lobby.seed.encode()).hexdigest()


def test_an_owner_who_leaves_hands_the_game_on_and_the_last_person_closes_it():
    table = Table(NAMES[:2])
    table.send(cmd.AddComputers, player="p1", computers=("p3",))
    table.send(cmd.Leave, player="p1", target="p1")
    assert table.state.lobby.host == "p2"
    table.send(cmd.Leave, player="p2", target="p2")
    assert table.state.stop_cause == "empty"


def test_any_player_may_deal_once_the_lobby_has_been_still_for_a_minute():
    table = Table()
    table.now += 59 * SECOND
    assert table.send(cmd.Deal, player="p2").why is Why.MAY_NOT_DEAL
    table.now += SECOND
    assert table.send(cmd.Deal, player="guest").why is Why.NOT_SEATED
    table.send(cmd.Deal, player="p2")
    assert table.state.phase is Phase.NIGHT


def test_a_lobby_closes_after_half_an_hour_with_no_action():
    table = Table()
    table.now += 29 * MINUTE
    table.send(cmd.ChangeDeck, player="p2", add=("hunter",))
    table.now += 29 * MINUTE
    assert table.send(cmd.Timeout).why is Why.NOT_DUE
    table.now += MINUTE
    table.send(cmd.Timeout)
    assert table.state.stop_cause == "idle"


def test_a_new_whole_choice_replaces_the_old_one_and_half_a_choice_does_not():
    table, seer, others = holding("seer")
    table.send(cmd.Act, player=seer, round=1, places=())
    tap(table, seer, "c1", "c2", others[0], "c3")
    assert answers(table, seer) == [((others[0],), "chose")]


def test_tapping_the_first_of_two_again_clears_it():
    table, seer, _ = holding("seer")
    tap(table, seer, "c1", "c1", "c3", "c2")
    assert answers(table, seer) == [(("c3", "c2"), "chose")]


def test_half_a_choice_passes_when_time_runs_out():
    table, troublemaker, others = holding("troublemaker")
    tap(table, troublemaker, others[0])
    assert answers(table, troublemaker) == [((), "timed_out")]


def test_the_seed_chooses_for_a_role_that_may_not_pass_and_the_player_is_told():
    table, drunk, _ = holding("drunk")
    assert table.send(cmd.Act, player=drunk, round=1, places=()).why is Why.MAY_NOT_PASS
    [((place,), how)] = answers(table, drunk)
    assert how == "drawn"
    assert view(table.state, drunk).secrets.notes[-1].at == (drunk, place)


def test_a_drunk_is_not_asked_where_the_group_wants_a_random_card():
    table, drunk, _ = holding("drunk", random_drunk=True)
    assert tap(table, drunk, "c1").why is Why.ILLEGAL_CHOICE
    assert answers(table, drunk)[0][1] == "drawn"


def test_a_tap_from_an_earlier_round_is_not_taken_as_the_next_answer():
    table, doppelganger, others = holding("doppelganger", "WWSRTD")
    table.run_out_the_clock()
    assert tap(table, doppelganger, others[0]).why is Why.TOO_LATE


@pytest.mark.parametrize(("early_dawn", "left"), [(False, 44_700), (True, 3000)])
def test_the_night_keeps_its_length_when_all_have_acted_unless_the_group_chose(early_dawn, left):
    table = in_phase(Phase.NIGHT, early_dawn=early_dawn)
    for player in table.state.players:
        table.send(cmd.Act, player=player, round=1, places=())
    assert table.handle.ends_at - table.now == left


def test_each_player_has_a_key_of_their_own_for_bluffs_in_each_game():
    games = [in_phase(Phase.DAY, seed=seed).state for seed in range(2)]
    assert len({view(game, p).secrets.story_key for game in games for p in game.players}) == 6


def test_a_dry_run_gives_the_refusal_that_the_command_would_get():
    table = in_phase(Phase.DAY)
    by_host, by_guest = (cmd.StartVote(at=table.now, player=player) for player in ("p1", "p2"))
    assert table.handle.refusal_of(by_host) is None
    assert table.handle.refusal_of(by_guest).why is Why.MAY_NOT_START_VOTE


def test_no_clock_runs_until_the_message_is_up():
    table = Table()
    table.deal()
    table.now += 10 * MINUTE
    assert table.send(cmd.Timeout).why is Why.NOT_DUE
    table.send(cmd.StartClock, period="night1")
    assert table.handle.ends_at == table.now + 45 * SECOND


def test_lost_time_is_given_back_once():
    table = in_phase(Phase.NIGHT)
    since, table.now = table.now + 5 * SECOND, table.now + 10 * MINUTE
    table.send(cmd.Resume, since=since)
    table.send(cmd.Resume, since=since)
    assert table.handle.ends_at == table.now + 40 * SECOND


def test_the_day_reminds_with_a_minute_left_and_can_be_extended_only_so_far():
    table = in_phase(Phase.DAY)
    began = table.now
    results = [table.send(cmd.Extend, player="p2") for _ in range(MOST_EXTENSIONS + 1)]
    assert results[-1].why is Why.DAY_AT_LONGEST
    table.now = deadline(table.state)
    assert table.now - began == (5 + MOST_EXTENSIONS - 1) * MINUTE
    table.send(cmd.Timeout)
    assert (view(table.state).reminded, deadline(table.state) - table.now) == (1, MINUTE - 100)


def test_a_long_phase_has_a_reminder_and_no_bystander_can_stop_it():
    table = in_phase(Phase.NIGHT, night_seconds=6 * 3600)
    assert deadline(table.state) == table.now + 4 * 60 * MINUTE
    table.now += 60 * MINUTE
    assert table.send(cmd.Stop, player="guest").why is Why.MAY_NOT_STOP_SLOW_GAME
    table.send(cmd.Stop, player="guest", admin=True)
    assert table.state.phase is Phase.STOPPED


def test_anyone_may_stop_a_game_after_five_minutes_in_which_secret_actions_do_not_count():
    table = Table()
    table.deal()
    table.now += 4 * MINUTE
    table.send(cmd.Act, player="p2", round=1, places=())
    assert table.send(cmd.Stop, player="guest").why is Why.MAY_NOT_STOP
    table.now += MINUTE
    table.send(cmd.Stop, player="guest")
    assert table.state.phase is Phase.STOPPED


def test_the_vote_closes_three_seconds_after_the_last_first_vote_however_often_votes_change():
    table = in_phase(Phase.VOTE)
    for player, target in (("p1", "p2"), ("p2", "p1"), ("p3", "p1")):
        table.send(cmd.Vote, player=player, target=target)
    closes = table.now + 3 * SECOND
    table.send(cmd.Vote, player="p3", target="p2")
    assert deadline(table.state) == closes
    table.run_out_the_clock()
    assert table.state.outcome.dead == ("p2",)


def test_a_player_who_uses_up_their_commands_can_still_let_the_game_go_on():
    table = in_phase(Phase.DAY)
    story = {"role": "seer"}
    results = [
        table.send(cmd.Claim, player="p1", story=story) for _ in range(COMMANDS_PER_PERIOD + 1)
    ]
    assert results[-1].why is Why.TOO_MANY_COMMANDS
    for player in table.state.players:
        table.send(cmd.Ready, player=player)
    table.run_out_the_clock()
    assert not isinstance(table.send(cmd.Vote, player="p1", target="p2"), Refusal)
