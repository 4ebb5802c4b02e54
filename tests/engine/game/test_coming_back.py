"""A player whose vote was left to a computer gets it back."""

import pytest

from engine.game import commands as cmd
from engine.game.phase import Phase
from engine.game.view import view
from engine.refusals import Why
from engine.rulesets import ruleset
from engine.settings import SECOND
from eventstore.log.audit import audit
from tests.games import in_phase

BY_COMPUTER = {"player": "p3", "target": "p1", "motive": {"kind": "hunch"}}


def away(phase, **settings):
    table = in_phase(phase, **settings)
    table.send(cmd.HandOver, player="p3", target="p3")
    return table


def all_vote(table):
    table.send(cmd.Vote, player="p1", target="p2")
    table.send(cmd.Vote, player="p2", target="p1")
    table.send(cmd.Vote, **BY_COMPUTER)


@pytest.mark.parametrize(
    ("kind", "fields"), [(cmd.Stay, {}), (cmd.Ready, {}), (cmd.Claim, {"story": {"role": "seer"}})]
)
def test_by_day(kind, fields):
    table = away(Phase.DAY)
    table.send(kind, player="p3", **fields)
    public = view(table.state)
    assert (public.handed_over, table.state.ready) == ((), ("p3",))
    assert ("p3" in public.claims) is (kind is cmd.Claim)


def test_their_own_vote_replaces_the_computers_and_the_game_counts_as_theirs():
    table = away(Phase.VOTE)
    all_vote(table)
    table.send(cmd.Vote, player="p3", target="p2")
    table.run_out_the_clock()
    ended = table.handle.revealed()
    assert (ended.outcome.dead, ended.handed_over, ended.motives) == (("p2",), (), {})
    audit(table.export)


def test_staying_voids_the_computers_vote_and_reopens_a_closing_vote_only_once():
    table = away(Phase.VOTE)
    all_vote(table)
    table.send(cmd.Stay, player="p3")
    assert view(table.state).waiting_for == ("p3",)
    assert table.handle.ends_at == table.now + 30 * SECOND
    table.send(cmd.HandOver, player="p3", target="p3")
    table.send(cmd.Vote, **BY_COMPUTER)
    closes = table.now + 3 * SECOND
    table.send(cmd.Stay, player="p3")
    assert table.handle.ends_at == closes


def test_a_computer_that_was_still_thinking_does_not_vote_for_them():
    table = away(Phase.VOTE)
    table.send(cmd.Vote, player="p3", target="p2")
    assert table.send(cmd.Vote, **BY_COMPUTER).why is Why.PRESENT
    assert table.state.votes == {"p3": "p2"}


def test_a_command_that_is_refused_leaves_the_computers_vote():
    table = away(Phase.VOTE)
    table.send(cmd.Vote, **BY_COMPUTER)
    assert table.send(cmd.Vote, player="p3", target="p3").why is Why.SELF_VOTE
    assert table.send(cmd.Ready, player="p3").why is Why.TOO_LATE
    assert (table.state.votes, table.state.handed_over) == ({"p3": "p1"}, ("p3",))


def test_in_ruleset_3_the_vote_is_gone_for_good():
    table = away(Phase.VOTE, rules=ruleset(3))
    assert table.send(cmd.Stay, player="p3").why is Why.HANDED_OVER
    assert table.send(cmd.Vote, player="p3", target="p2").why is Why.HANDED_OVER
