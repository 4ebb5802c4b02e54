import pytest

from engine.game import commands as cmd
from engine.game.achievements import achievements_of
from engine.game.decide.night import begin_round
from engine.game.evolve import evolve
from engine.game.view import ended_view
from engine.rulesets import NEWEST
from tests.games import NAMES, Table


def achievements(cards, night, votes):
    """The achievements of p1, where p1 to p4 and the center are dealt these keys in order."""
    table = Table(NAMES[:4], NEWEST.from_keys(cards))
    lobby, (dealt, _) = table.state, table.deal()
    places = ("p1", "p2", "p3", "p4", "c1", "c2", "c3")
    rigged = {place: NEWEST.from_keys(key)[0] for place, key in zip(places, cards, strict=True)}
    state = evolve(lobby, dealt.model_copy(update={"cards": rigged, "seats": places[:4]}))
    table.game = table.game._replace(state=evolve(state, begin_round(state, table.now)))
    for player, answer in night.items():
        table.send(cmd.Act, player=player, round=1, places=answer.split())
    table.run_out_the_clock()
    table.run_out_the_clock()
    for player, target in zip(places, votes.split(), strict=False):
        table.send(cmd.Vote, player=player, target=target)
    table.run_out_the_clock()
    return set(achievements_of(ended_view(table.state), "p1"))


@pytest.mark.parametrize(
    ("cards", "night", "votes", "earned"),
    [
        ("RWVVWST", {"p1": "p2"}, "p2 p1 p2 p2", {"robbed_a_wolf"}),
        ("RWVVWST", {"p1": "p2"}, "p2 p1 p1 p1", set()),
        ("WVVVWST", {}, "p2 p3 p2 p2", {"unsuspected"}),
        ("VWTVWSR", {"p3": "p1 p2"}, "p2 p1 p2 p2", {"changed_sides"}),
        ("VRTWWSV", {"p2": "p1", "p3": "p1 p2"}, "p4 p4 p4 p1", {"swapped_twice"}),
        ("AWVVWST", {}, "p2 p1 p1 p1", {"last_laugh"}),
        ("HWVVWST", {}, "p2 p1 p1 p1", {"parting_shot"}),
    ],
)
def test_a_win_earns_just_the_achievements_that_it_shows(cards, night, votes, earned):
    assert achievements(cards, night, votes) == earned
