"""Looks that are there for the asking, and what follows from them."""

from itertools import permutations

import pytest

from engine.game import commands as cmd
from engine.game.decide.clock import deadline
from engine.game.limits import LAST_CALL
from engine.game.view import view
from engine.night.actions import Answered, Looked, Moved, only
from engine.refusals import Reason, Refusal, Why
from engine.rulesets import SECOND
from tests.games import dealt_by_hand


def act(table, *places, player="p1"):
    return table.send(cmd.Act, player=player, round=table.state.current_round.round, places=places)


def look(table, player="p1"):
    return table.send(cmd.Look, player=player, round=table.state.current_round.round)


def secrets(table, player="p1"):
    return view(table.state, player).secrets


def faces(table, player="p1"):
    return [each.face for each in only(Looked, secrets(table, player).notes)]


def test_the_seer_sees_her_last_choice_when_she_asks_and_cannot_choose_again():
    table = dealt_by_hand("seer", "werewolf", "robber")
    assert look(table).why is Why.NOTHING_TO_SEE
    act(table, "p3")
    act(table, "p2")
    assert (secrets(table).look_waiting, secrets(table).final, faces(table)) == (True, False, [])
    look(table)
    assert (secrets(table).look_waiting, secrets(table).final) == (False, True)
    assert act(table, "p3").why is look(table).why is Why.CHOICE_IS_FINAL
    table.run_out_the_clock()
    assert faces(table) == ["werewolf"]


def test_half_a_new_choice_holds_the_look_back():
    table = dealt_by_hand("seer", "werewolf", "robber")
    act(table, "p2")
    table.send(cmd.Pick, player="p1", round=1, place="c1")
    assert not secrets(table).look_waiting
    assert look(table).why is Why.NOTHING_TO_SEE


@pytest.mark.parametrize(
    "options", [{"center": ("alpha_wolf", "villager", "villager")}, {"rules": SECOND}]
)
def test_a_look_waits_if_the_deck_could_change_it_and_before_ruleset_3(options):
    table = dealt_by_hand("seer", "werewolf", "robber", **options)
    act(table, "p2")
    assert look(table).why is Why.NOTHING_TO_SEE
    table.run_out_the_clock()
    assert faces(table) == ["werewolf"]


@pytest.mark.parametrize(("looks", "answers"), [(False, ["passed"]), (True, ["chose", "drawn"])])
def test_the_witch_must_swap_only_if_she_has_looked(looks, answers):
    table = dealt_by_hand("witch", "werewolf", "robber")
    act(table, "c1")
    if looks:
        look(table)
        assert (secrets(table).question.prompt, faces(table)) == ("witch_swap", ["werewolf"])
    table.run_out_the_clock()
    assert [answer.how for answer in only(Answered, table.state.actions, "p1")] == answers
    assert any(only(Moved, table.state.actions)) is looks


@pytest.mark.parametrize("card", ["paranormal_investigator", "marksman"])
def test_a_first_look_that_was_never_taken_comes_at_dawn_and_the_second_is_lost(card):
    table = dealt_by_hand(card, "robber", "werewolf")
    act(table, "p2")
    table.run_out_the_clock()
    assert faces(table) == ["robber"]
    assert [each.how for each in only(Answered, secrets(table).notes)] == ["chose", "timed_out"]


def test_the_doppelganger_does_all_of_her_turn_in_the_first_round():
    table = dealt_by_hand("doppelganger", "robber", "werewolf")
    for place in ("p2", "p3"):
        act(table, place)
        look(table)
    assert (faces(table), secrets(table).final) == (["robber", "werewolf"], True)


def test_that_a_look_is_waiting_does_not_tell_the_assassin_of_an_apprentice():
    views = []
    for dealt, spare in permutations(("apprentice_assassin", "villager")):
        table = dealt_by_hand("assassin", dealt, "seer", center=(spare, "werewolf", "robber"))
        act(table, "p3")
        views.append(view(table.state, "p1"))
    assert views[0] == views[1]


def test_a_pass_leads_straight_to_the_next_question():
    table = dealt_by_hand("gremlin", "werewolf", "robber")
    act(table)
    assert (secrets(table).question.prompt, secrets(table).choice) == ("gremlin_marks", None)


@pytest.mark.parametrize("seen", ["werewolf", "robber"])
def test_an_early_dawn_waits_for_a_look_that_may_bring_a_question(seen):
    table = dealt_by_hand("paranormal_investigator", seen, "villager", early_dawn=True)
    table.send(cmd.StartClock, period=table.state.period)
    due = deadline(table.state)
    for player, places in (("p2", ()), ("p3", ()), ("p1", ("p2",))):
        act(table, *places, player=player)
    assert deadline(table.state) == due
    look(table)
    if seen == "robber":
        assert deadline(table.state) == due
        act(table, "p3")
    assert deadline(table.state) == table.now + LAST_CALL


def test_a_player_who_wakes_later_is_told_for_what_unless_frightened():
    table = dealt_by_hand("count", "witch", "seer", "insomniac", "villager", "vampire")
    assert view(table.state).dusk
    assert [secrets(table, player).later for player in table.state.players] == [
        2,
        3,
        3,
        3,
        None,
        None,
    ]
    table = dealt_by_hand("count", "witch", "seer", "sentinel")
    act(table, "p3")
    look(table)
    act(table, "p2")
    table.run_out_the_clock()
    assert not view(table.state).dusk
    assert (secrets(table, "p2").later, secrets(table, "p3").later) == (None, 3)


@pytest.mark.parametrize(
    ("cards", "before", "places", "reason"),
    [
        ("seer villager villager", [], ["p1"], Reason.SELF),
        ("seer villager villager", [], ["c1", "c1"], Reason.TWICE),
        ("seer villager villager", [], ["p2", "c1"], Reason.HOW_MANY),
        ("robber villager villager", [], ["c1"], Reason.PLAYER_WANTED),
        ("witch villager villager", [], ["p2"], Reason.CENTER_WANTED),
        ("village_idiot villager villager", [], ["p2"], Reason.NOT_OFFERED),
        ("thing villager villager seer", [], ["p3"], Reason.NOT_A_NEIGHBOR),
        ("alpha_wolf werewolf villager", [], ["p2"], Reason.ALLY),
        ("master vampire villager", [], ["p2"], Reason.ALLY),
        ("count seer villager", ["p2"], ["p2"], Reason.BITTEN),
        ("paranormal_investigator seer villager", ["p2"], ["p2"], Reason.ALREADY_SEEN),
    ],
)
def test_an_illegal_choice_gets_its_reason(cards, before, places, reason):
    table = dealt_by_hand(*cards.split())
    for place in before:
        act(table, place)
        look(table)
    refusal = act(table, *places)
    assert (refusal.why, refusal.reason) == (Why.ILLEGAL_CHOICE, reason)


def test_a_shield_is_given_as_the_reason_from_ruleset_3_on():
    refusals = []
    for options in ({"rules": SECOND}, {}):
        table = dealt_by_hand("seer", "sentinel", "villager", **options)
        act(table, "p3", player="p2")
        table.run_out_the_clock()
        refusals.append(act(table, "p3"))
    assert refusals == [
        Refusal(why=Why.ILLEGAL_CHOICE),
        Refusal(why=Why.ILLEGAL_CHOICE, reason=Reason.SHIELDED, place="p3"),
    ]
