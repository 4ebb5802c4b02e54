"""Every wait follows the pace, and a short phase has a last call."""

import pytest

from engine.decks.named import NAMED
from engine.game import commands as cmd
from engine.game.decide.clock import deadline
from engine.game.phase import Phase
from engine.game.view import view
from engine.refusals import Why
from engine.rulesets import NEWEST, ruleset
from engine.settings import HOUR, MINUTE, SECOND, Settings
from tests.games import NAMES, Table, in_phase

ALL_DAY, LONG_DAY = {"pace": "all_day"}, {"day_seconds": 8 * 3600}


def calls(table):
    """Until the period ends: the time that is left at each reminder, and what the view says."""
    period, seen = table.state.period, []
    while True:
        table.now = due = deadline(table.state)
        table.send(cmd.Timeout)
        if table.state.period != period:
            return seen
        public = view(table.state)
        seen.append((table.handle.ends_at - due, public.reminded, public.last_call))


def four_of_six_ready(**settings):
    table = in_phase(Phase.DAY, names=NAMES[:6], **settings)
    for player in ("p1", "p2", "p3", "p4"):
        table.send(cmd.Ready, player=player)
    return table


@pytest.mark.parametrize("base", [1, 45, 24 * 3600])
def test_all_day_is_eight_hours_whatever_the_deck_and_the_base_times(base):
    settings = Settings(night_seconds=base, day_seconds=base, vote_seconds=base, **ALL_DAY)
    counts = set()
    for deck in (deck for plan in NAMED.values() for deck in plan.decks):
        rounds = NEWEST.plan_rounds(deck, settings)
        whole = sum(each.length for each in rounds) + settings.day_length + settings.vote_length
        assert abs(whole - 8 * HOUR) <= 10 * MINUTE
        counts.add(len(rounds))
    assert counts >= {1, 2, 3}
    assert NEWEST.waits(settings) == NEWEST.waits(Settings(**ALL_DAY))


@pytest.mark.parametrize(
    ("settings", "minutes", "slow"),
    [
        ({}, (1, 0.5, 0.5, 30, 1, 5, 30), False),
        ({"pace": "quick"}, (1, 0.5, 0.5, 30, 1, 5, 30), False),
        ({"pace": "relaxed"}, (1, 0.5, 0.5, 30, 1, 5, 30), False),
        ({"day_seconds": 1800}, (3, 5, 3, 180, 5, 15, 180), True),
        ({"night_seconds": 3600}, (1, 1, 0.5, 360, 15, 30, 360), True),
        (ALL_DAY, (30, 60, 30, 1440, 60, 120, 1440), True),
        (LONG_DAY, (60, 120, 60, 2880, 120, 240, 2880), True),
    ],
)
def test_the_waits_are_round_amounts_that_follow_the_times(settings, minutes, slow):
    public = view(Table(**settings).state)
    assert (tuple(wait / MINUTE for wait in public.waits[:7]), public.slow) == (minutes, slow)


def test_a_slow_lobby_waits_for_its_host_and_stays_open_for_a_day():
    table = Table()
    table.send(cmd.Configure, player="p1", settings=ALL_DAY)
    assert deadline(table.state) == table.now + 24 * HOUR
    table.now += 59 * MINUTE
    assert table.send(cmd.Deal, player="p2").why is Why.MAY_NOT_DEAL
    assert table.send(cmd.Stop, player="p2").why is Why.MAY_NOT_STOP
    table.now += MINUTE
    table.send(cmd.Deal, player="p2")
    assert table.state.phase is Phase.NIGHT


@pytest.mark.parametrize(("settings", "left"), [(ALL_DAY, HOUR), (LONG_DAY, 2 * HOUR)])
def test_the_hurry_of_a_slow_day_is_long_and_is_its_reminder(settings, left):
    table = four_of_six_ready(**settings)
    assert (table.handle.ends_at - table.now, view(table.state).reminded) == (left, 1)
    assert calls(table) == []


@pytest.mark.parametrize("settings", [{}, {"rules": ruleset(3), **LONG_DAY}])
def test_the_usual_hurry_and_that_of_ruleset_3_is_half_a_minute_with_no_reminder(settings):
    table = four_of_six_ready(**settings)
    assert (table.handle.ends_at - table.now, view(table.state).reminded) == (30 * SECOND, 0)


def test_time_that_is_added_to_a_slow_day_ends_with_a_reminder_too():
    table = four_of_six_ready(**ALL_DAY)
    before = table.handle.ends_at
    table.send(cmd.Extend, player="p5")
    assert table.handle.ends_at == before + 30 * MINUTE
    assert calls(table) == [(30 * MINUTE, 2, False)]


def test_an_absent_player_at_a_slow_table_has_half_an_hour_to_answer():
    table = in_phase(Phase.DAY, **ALL_DAY)
    table.send(cmd.HandOver, player="p1", target="p2")
    table.now += 29 * MINUTE
    assert table.send(cmd.Timeout).why is Why.NOT_DUE
    table.now += MINUTE
    table.send(cmd.Timeout)
    assert table.state.handed_over == ("p2",)


@pytest.mark.parametrize(
    ("settings", "phase", "expected"),
    [
        (ALL_DAY, Phase.NIGHT, [(30 * MINUTE, 1, False), (10 * SECOND, 1, True)]),
        (ALL_DAY, Phase.DAY, [(HOUR, 1, False)]),
        (ALL_DAY, Phase.VOTE, [(30 * MINUTE, 1, False), (10 * SECOND, 1, True)]),
        (LONG_DAY, Phase.VOTE, [(15 * SECOND, 1, False), (10 * SECOND, 1, True)]),
        ({}, Phase.NIGHT, [(10 * SECOND, 0, True)]),
        ({}, Phase.DAY, [(MINUTE, 1, False)]),
        ({"vote_seconds": 20}, Phase.VOTE, [(10 * SECOND, 0, True)]),
        ({"vote_seconds": 19}, Phase.VOTE, []),
        ({"rules": ruleset(3)}, Phase.NIGHT, []),
        (
            {"rules": ruleset(3), **LONG_DAY},
            Phase.DAY,
            [(80 * MINUTE, 1, False), (MINUTE, 2, False)],
        ),
    ],
)
def test_the_reminders_and_the_last_call_of_a_phase(settings, phase, expected):
    table = in_phase(phase, **settings)
    assert calls(table) == expected
    assert not view(table.state).last_call


def test_the_last_call_comes_whether_or_not_everybody_has_acted():
    table = in_phase(Phase.NIGHT)
    for player in table.state.players:
        table.send(cmd.Act, player=player, round=1, places=())
    assert calls(table) == calls(in_phase(Phase.NIGHT)) != []


def test_a_clock_that_is_cut_short_has_no_last_call():
    night, vote = in_phase(Phase.NIGHT, early_dawn=True), in_phase(Phase.VOTE)
    for player, target in (("p1", "p2"), ("p2", "p1"), ("p3", "p1")):
        night.send(cmd.Act, player=player, round=1, places=())
        vote.send(cmd.Vote, player=player, target=target)
    assert calls(night) == calls(vote) == []
