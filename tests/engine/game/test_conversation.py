import pytest

from engine.game import commands as cmd
from engine.game.claims import Story
from engine.game.ended import ended_view
from engine.game.limits import COMMANDS_PER_PERIOD
from engine.game.statements import Query, Reply
from engine.game.view import view
from engine.refusals import Why
from engine.rulesets import ruleset
from tests.engine.game.test_statements import by_day

SEER, ROBBER = Story(role="seer"), Story(role="robber")
NEW = [
    {"kind": "ask", "question": Query(kind="who_is", role="seer")},
    {"kind": "ask", "target": "p2", "question": Query(kind="are_you", role="cupid")},
    {"kind": "accuse", "target": "p2", "second": "p3", "card": "werewolf"},
    {"kind": "holds", "target": "p1", "card": "robber"},
    {"kind": "tie", "target": "p1", "second": "p2"},
    {"kind": "deny", "card": "werewolf"},
]


@pytest.mark.parametrize("line", NEW)
def test_only_the_newest_rules_converse(line):
    assert by_day(rules=ruleset(3)).send(cmd.Say, player="p1", **line).why is Why.CLAIMS_ONLY
    table = by_day()
    table.send(cmd.Say, player="p1", **line)
    assert table.state.statements[0].kind == line["kind"]


def test_to_accuse_two_is_one_accusation_of_each():
    table = by_day()
    table.send(cmd.Say, player="p1", kind="accuse", target="p2", second="p3")
    assert [(s.target, s.second) for s in table.state.statements] == [("p2", ""), ("p3", "")]


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ({"kind": "ask"}, Why.NO_SUCH_PLAYER),
        ({"kind": "ask", "question": Query(kind="moved")}, Why.NO_SUCH_PLAYER),
        ({"kind": "ask", "question": Query(kind="why", player="p9")}, Why.NO_SUCH_PLAYER),
        ({"kind": "ask", "question": Query(kind="who_is")}, Why.UNKNOWN_ROLE),
        ({"kind": "holds", "target": "p2"}, Why.UNKNOWN_ROLE),
        ({"kind": "tie", "target": "p2", "second": "p2"}, Why.NO_SUCH_PLAYER),
        ({"kind": "accuse", "target": "p2", "second": "p1"}, Why.ABOUT_ONESELF),
        ({"kind": "agree", "target": "p2", "reply": Reply(to="accuse")}, Why.CLAIMS_ONLY),
    ],
)
def test_a_line_that_lacks_its_parts_is_refused(line, why):
    assert by_day().send(cmd.Say, player="p1", **line).why is why


def withdrawn_after(table, wait, **claim):
    table.send(cmd.Claim, player="p1", story=ROBBER, **claim)
    table.now += wait - 100  # Each command moves the clock on by that much.
    table.send(cmd.Withdraw, player="p1")
    seen = view(table.state)
    return seen.claims.get("p1"), [story for _, story in seen.all_claims]


def test_an_overheard_claim_that_is_soon_withdrawn_was_never_made():
    table = by_day()
    table.send(cmd.Claim, player="p1", story=SEER)
    assert withdrawn_after(table, 30_000, overheard=True) == (SEER, [SEER])
    table.send(cmd.Halt)
    ended = ended_view(table.state)
    assert [said.story for said in ended.statements] == [SEER]
    assert not ended.withdrawn


def test_unsaying_brings_back_no_claim_that_was_withdrawn():
    table = by_day()
    table.send(cmd.Claim, player="p1", story=SEER)
    table.send(cmd.Withdraw, player="p1")
    assert withdrawn_after(table, 0, overheard=True) == (None, [SEER])


@pytest.mark.parametrize(("version", "wait", "overheard"), [(4, 30_001, 1), (4, 0, 0), (3, 0, 1)])
def test_any_other_withdrawal_leaves_its_mark(version, wait, overheard):
    table = by_day(rules=ruleset(version))
    assert withdrawn_after(table, wait, overheard=overheard) == (None, [ROBBER])


def test_chatter_leaves_a_player_the_commands_to_claim():
    table = by_day()
    for _ in range(COMMANDS_PER_PERIOD):
        last = table.send(cmd.Say, player="p1", kind="deny", overheard=True)
    assert last.why is Why.TOO_MANY_COMMANDS
    table.send(cmd.Claim, player="p1", story=SEER)
    assert view(table.state).claims == {"p1": SEER}
