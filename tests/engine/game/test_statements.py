import pytest

from engine.game import commands as cmd
from engine.game.claims import Story
from engine.game.ended import ended_view
from engine.game.limits import COMMANDS_PER_PERIOD
from engine.game.phase import Phase
from engine.game.statements import Grounds
from engine.game.view import view
from engine.refusals import Why
from engine.rulesets import ruleset
from tests.games import Table


def by_day(**options):
    table = Table(**options)
    table.deal()
    while table.state.phase is not Phase.DAY:
        table.run_out_the_clock()
    return table


def test_everyone_sees_all_statements_in_order():
    table, asked = by_day(), Grounds(kind="asked", player="p1")
    table.send(cmd.Say, player="p1", kind="ask", target="p2")
    table.send(cmd.Claim, player="p2", story=Story(role="seer"), reason=asked)
    table.send(cmd.Say, player="p3", kind="intend")
    said = view(table.state).statements
    assert [each[1:6] for each in said] == [
        ("p1", "ask", "p2", None, None),
        ("p2", "claim", None, Story(role="seer"), asked),
        ("p3", "intend", None, None, None),
    ]
    table.send(cmd.Halt)
    assert ended_view(table.state).statements == said


@pytest.mark.parametrize(
    ("kind", "target", "reason", "why"),
    [
        ("accuse", "p1", None, Why.ABOUT_ONESELF),
        ("intend", "p1", None, Why.SELF_VOTE),
        ("ask", None, None, Why.NO_SUCH_PLAYER),
        ("deny", "c1", None, Why.NO_SUCH_PLAYER),
        ("accuse", "p2", Grounds(kind="agrees", player="p9"), Why.NO_SUCH_PLAYER),
        ("accuse", "p2", Grounds(kind="saw_card", card="witch"), Why.NOT_IN_DECK),
        ("accuse", "p2", Grounds(kind="saw_card", card="<b>"), Why.UNKNOWN_ROLE),
    ],
)
def test_a_statement_names_only_what_is_at_the_table(kind, target, reason, why):
    assert by_day().send(cmd.Say, player="p1", kind=kind, target=target, reason=reason).why is why


def test_statements_are_rationed():
    table = by_day()
    for _ in range(COMMANDS_PER_PERIOD):
        table.send(cmd.Say, player="p1", kind="deny")
    assert table.send(cmd.Say, player="p1", kind="deny").why is Why.TOO_MANY_COMMANDS


def test_earlier_rulesets_have_claims_alone():
    assert by_day(rules=ruleset(2)).send(cmd.Say, player="p1", kind="deny").why is Why.CLAIMS_ONLY
