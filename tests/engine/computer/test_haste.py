"""Computers that never think still play legal, whole games."""

import pytest

from engine.computer import hasty_command, pause_before
from engine.decks.named import NAMED
from engine.game import commands as cmd
from engine.game.view import view
from engine.rulesets import NEWEST
from tests.engine.computer.days import by_day, say


def play_period(table):
    period = table.state.period
    while table.state.period == period:
        pauses = {p: pause_before(view(table.state, p)) for p in table.state.players}
        if not (waiting := [player for player, pause in pauses.items() if pause is not None]):
            return
        table.send(hasty_command(view(table.state, min(waiting, key=pauses.get)), 0))


@pytest.mark.parametrize("name", NAMED)
def test_everyone_claims_gets_ready_and_votes(deal, name):
    deck = NAMED[name].deck_for(NEWEST, 7)
    center = [*deck[7:], *NEWEST.extra_center(deck)]
    table = deal({f"p{n}": card for n, card in enumerate(deck[:7])}, center)
    while not table.state.phase.ended:
        play_period(table)
        if table.state.period == "day":
            assert len(table.state.standing_claims) == len(table.state.ready) == 7
        table.run_out_the_clock()
    assert len(table.state.votes) == 7


@pytest.mark.parametrize("seed", "abcde")
def test_a_seer_votes_for_the_wolf_she_saw_and_wolves_hide_and_spare_each_other(deal, seed):
    cards = {"Ana": "seer", "Ben": "werewolf", "Cy": "werewolf", "Dev": "villager"}
    table = by_day(deal, seed, "villager robber troublemaker", {"Ana": "Ben"}, **cards)
    play_period(table)
    table.run_out_the_clock()
    play_period(table)
    claims, votes = table.state.standing_claims, table.state.votes
    assert (claims["Ana"].role, votes["Ana"]) == ("seer", "Ben")
    assert "werewolf" not in (claims["Ben"].role, claims["Cy"].role)
    assert {votes["Ben"], votes["Cy"]} <= {"Ana", "Dev"}


@pytest.mark.parametrize("seed", "abcde")
def test_one_who_has_agreed_to_a_circle_votes_for_the_next_seat(deal, seed):
    cards = {"Ana": "villager", "Ben": "villager", "Cy": "villager", "Dev": "hunter"}
    table = by_day(deal, seed, "werewolf werewolf seer", **cards)
    say(table, **cards)
    for player in cards:
        table.send(cmd.Say(at=0, player=player, kind="intend", target=None))
    table.run_out_the_clock()
    play_period(table)
    assert table.state.votes == {"Ana": "Ben", "Ben": "Cy", "Cy": "Dev", "Dev": "Ana"}
