import pytest

from engine.game import commands as cmd
from engine.game.claims import Story
from engine.game.decide.clock import deadline
from engine.game.phase import Phase
from engine.game.view import view
from engine.refusals import Why
from engine.rulesets import NEWEST, ruleset
from engine.settings import MINUTE, SECOND
from tests.games import Table


def day(rules=NEWEST):
    table = Table(rules=rules)
    table.deal()
    table.run_out_the_clock()
    table.send(cmd.StartClock, period="day")
    return table


def all_ready(table):
    for player in table.state.players:
        table.send(cmd.Ready, player=player)
    return table


def test_the_vote_starts_a_second_after_everyone_is_ready_and_nothing_puts_it_off():
    table = all_ready(day())
    assert (table.state.phase, deadline(table.state)) == (Phase.DAY, table.now + SECOND)
    assert table.send(cmd.Extend, player="p1").why is Why.TOO_LATE
    table.now += SECOND
    table.send(cmd.Timeout)
    assert table.state.phase is Phase.VOTE


def test_before_ruleset_3_it_starts_at_once():
    assert all_ready(day(ruleset(2))).state.phase is Phase.VOTE


@pytest.mark.parametrize(("version", "reminders"), [(2, ()), (3, (MINUTE,))])
def test_a_day_extended_in_its_last_minute_reminds_once_more(version, reminders):
    table = day(ruleset(version))
    table.now = deadline(table.state)
    table.send(cmd.Timeout)
    table.send(cmd.Extend, player="p1")
    table.send(cmd.Extend, player="p2")
    assert table.state.clock.reminders == reminders


@pytest.mark.parametrize(
    ("version", "end"), [(2, (Phase.FINISHED, None)), (3, (Phase.STOPPED, "no_votes"))]
)
def test_a_game_in_which_nobody_votes_is_abandoned(version, end):
    table = day(ruleset(version))
    table.run_out_the_clock()
    table.run_out_the_clock()
    assert (table.state.phase, table.state.stop_cause) == end


def test_a_claim_is_withdrawn_until_the_next_and_is_not_forgotten():
    table, seer, robber = day(), Story(role="seer"), Story(role="robber")
    assert table.send(cmd.Withdraw, player="p1").why is Why.NO_CLAIM
    table.send(cmd.Claim, player="p1", story=seer)
    table.send(cmd.Withdraw, player="p1")
    assert view(table.state).claims == {}
    table.send(cmd.Claim, player="p1", story=robber)
    assert view(table.state).claims == {"p1": robber}
    assert view(table.state).all_claims == (("p1", seer), ("p1", robber))
