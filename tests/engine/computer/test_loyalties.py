"""Whose side a computer is on, and what it holds against people."""

from engine.game import commands as cmd
from engine.game.view import view
from tests.engine.computer.days import by_day, move, say, talk, vote

SEEDS = [str(number) for number in range(6)]


def bitten_seer(deal, seed, looks_at):
    players = {"Ana": "seer", "Ben": "vampire", "Cy": "hunter", "Di": "villager", "Eli": "prince"}
    table = deal(players, ["master", "villager", "robber"], seed=seed)
    answers = {"Ben": "Ana", "Ana": looks_at}
    while table.state.period != "day":
        for player in table.state.current_round.questions:
            number = view(table.state).round
            table.send(cmd.Act(at=0, player=player, round=number, places=(answers[player],)))
        table.run_out_the_clock()
    return table


def test_a_bitten_seer_keeps_quiet_about_the_vampire_that_she_saw(deal):
    for seed in SEEDS:
        table = bitten_seer(deal, seed, "Ben")
        story = move(table, "Ana").story
        assert not any(each.at == ("Ben",) and each.face == "vampire" for each in story.details)
        said = [each for each in talk(table) if each.player == "Ana"]
        assert not any(each.kind == "intend" and each.target == "Ben" for each in said)
        assert vote(table, "Ana").target != "Ben"


def test_a_bitten_seer_who_saw_nothing_to_hide_tells_what_she_saw(deal):
    story = move(bitten_seer(deal, "seed", "Cy"), "Ana").story
    assert (story.role, story.places, story.faces) == ("seer", ("Cy",), ("hunter",))


def mixed_table(deal, seed):
    return by_day(
        deal, seed, "werewolf villager villager", people=["Ana", "Ben", "Cy"],
        Ana="hunter", Ben="prince", Cy="villager", Di="werewolf", Eli="mason", Fay="mason",
    )  # fmt: skip


def reasons_in(statements):
    return {(said.reason.kind, said.target) for said in statements if said.reason}


def test_nobody_is_blamed_for_silence_at_a_table_that_talks_aloud(deal):
    said = talk(mixed_table(deal, "seed"))
    assert not {("silent", person) for person in ("Ana", "Ben", "Cy")} & reasons_in(said)


def test_silence_counts_once_most_people_use_the_board(deal):
    table = mixed_table(deal, "seed")
    say(table, Ana="hunter", Ben="prince")
    assert ("silent", "Cy") in reasons_in(talk(table))
