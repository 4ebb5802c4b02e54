import pytest

from engine.game import commands as cmd
from engine.game.achievements import ACHIEVEMENTS, achievements_of
from engine.game.decide.night import begin_round
from engine.game.ended import ended_view
from engine.game.evolve import evolve
from engine.game.highlights import best_lie, wildest_swap
from engine.rulesets import NEWEST
from tests.games import NAMES, Table
from tests.scripted import Scripted

OTHER_CARDS = {"g": "bodyguard", "p": "prince", "m": "minion", "d": "drunk"}


def ended(cards, night, votes, claims=""):
    """The players, then the center, are dealt these keys. A digit is a player: 1 is p1.

    `night` is like "1:2 3:12", and `claims` like "1:S". `votes` has a digit for each voter.
    """
    deck = [OTHER_CARDS.get(key) or NEWEST.from_keys(key)[0] for key in cards]
    seats = tuple(f"p{number}" for number in range(1, len(cards) - 2))
    table = Table(NAMES[: len(seats)], tuple(deck))
    lobby, (dealt, _) = table.state, table.deal()
    rigged = dict(zip((*seats, "c1", "c2", "c3"), deck, strict=True))
    state = evolve(lobby, dealt.model_copy(update={"cards": rigged, "seats": seats}))
    table.game = table.game._replace(state=evolve(state, begin_round(state, table.now)))
    for player, answer in (each.split(":") for each in night.split()):
        places = ["c1" if place == "c" else f"p{place}" for place in answer]
        if f"p{player}" in table.state.current_round.questions:
            table.send(cmd.Act, player=f"p{player}", round=1, places=places)
        else:
            table.send(cmd.Pick, player=f"p{player}", round=1, place=places[0])
    table.run_out_the_clock()
    for player, key in (each.split(":") for each in claims.split()):
        table.send(cmd.Claim, player=f"p{player}", story={"role": NEWEST.from_keys(key)[0]})
    table.run_out_the_clock()
    for player, target in zip(seats, votes, strict=True):
        table.send(cmd.Vote, player=player, target=f"p{target}")
    table.run_out_the_clock()
    return ended_view(table.state)


# For each: cards, night, votes and claims that earn it for p1, and one change that does not.
CASES = {
    "unwitting_wolf": ("VWTVWSR", "3:12", "2122", "", {"cards": "WVTVWSR", "night": "3:24"}),
    "robbed_a_wolf": ("RWVVWST", "1:2", "2122", "", {"votes": "2111"}),
    "honest_monster": ("WVVVWST", "", "2122", "1:W", {"claims": "1:S"}),
    "impostor": ("WSVVWRT", "", "2122", "1:S 2:S", {"claims": "1:S 2:V"}),
    "backstabber": ("WWTVVSR", "3:14", "2122", "", {"votes": "3122"}),
    "framed": ("TWVVWSR", "1:23", "3313", "", {"night": "1:34", "votes": "2122"}),
    "last_laugh": ("AWVVWST", "", "2111", "", {"votes": "2122"}),
    "parting_shot": ("HWVVWST", "", "2111", "", {"votes": "3111"}),
    "fall_guy": ("mWVVWST", "", "3111", "", {"votes": "3313"}),
    "martyr": ("VWVVWST", "", "2112", "", {"votes": "2122"}),
    "guardian": ("gWVVSRWT", "", "33232", "", {"votes": "43222"}),
    "changed_sides": ("VWTVWSR", "3:12", "2122", "", {"cards": "RWVVWST", "night": "1:2"}),
    "swapped_twice": ("VRTWWSV", "2:1 3:12", "4441", "", {"night": "2:1"}),
    "blind_luck": ("dWVVSWT", "1:c", "2122", "", {"votes": "3313"}),
    "close_shave": ("WVVVWST", "", "2123", "", {"votes": "2122"}),
    "silver_tongue": ("WVVVWST", "", "2122", "1:S", {"claims": ""}),
    "white_lie": ("VWVVWST", "", "2122", "1:S", {"claims": "1:V"}),
    "unsuspected": ("WVVVWST", "", "2322", "", {"votes": "2122"}),
    "eyewitness": ("SWVVWRT", "1:2", "2122", "", {"night": "1:3"}),
    "gut_feeling": ("VWVVWST", "1:2", "2122", "", {"night": "1:3"}),
    "alone_on_top": ("WVVVSRWT", "", "21222", "", {"cards": "WVVVWRST"}),
    "peacemaker": ("VVVSWWT", "", "2341", "", {"votes": "2122"}),
    "bad_trade": ("RWVVWST", "1:2", "2111", "", {"night": "1:3"}),
    "guilty_conscience": ("WVTVWSR", "3:12", "4441", "1:S", {"night": "3:24", "votes": "2111"}),
    "friendly_fire": ("HWVVWST", "", "3111", "", {"votes": "2111"}),
    "wrongly_accused": ("VWVVWST", "", "2111", "1:V", {"claims": "1:S"}),
    "lone_voice": ("VWVVSRWT", "", "23433", "", {"votes": "23233"}),
    "wallflower": ("AWVVWST", "", "2322", "", {"votes": "2122"}),
    "boomerang": ("VRTWWSV", "2:1 3:12", "4441", "", {"night": "2:1 3:14"}),
    "untouchable": ("pWVVWST", "", "2111", "", {"votes": "2122"}),
    "public_enemy": ("VWVVSRWT", "", "21111", "", {"votes": "21112"}),
}


@pytest.mark.parametrize("achievement", ACHIEVEMENTS)
def test_an_achievement_is_earned_by_its_story_and_not_by_a_near_miss(achievement):
    *story, change = CASES[achievement]
    game = dict(zip(("cards", "night", "votes", "claims"), story, strict=True))
    assert achievement in achievements_of(ended(**game), "p1")
    assert achievement not in achievements_of(ended(**game | change), "p1")


def test_a_plain_win_or_loss_earns_nothing():
    for votes in ("2122", "3313"):
        assert list(achievements_of(ended("VWVVWST", "", votes), "p1")) == []


def test_the_best_lie_is_a_winners_and_the_boldest():
    assert best_lie(ended("WSmVWRT", "", "2122", "3:V 1:S 2:S 4:R")).by == "p1"
    assert best_lie(ended("WSmVWRT", "", "2111", "1:S 2:S")) is None


def test_the_wildest_swap_is_the_one_that_changed_sides():
    swap = wildest_swap(ended("RVTWWSV", "1:2 3:24", "2122"))
    assert (swap.by, swap.cards) == ("p3", {"p2": "werewolf", "p4": "robber"})


def test_one_who_dies_after_lying_about_their_own_turn_is_no_impostor():
    game = Scripted(Ana="seer", Ben="werewolf", Cy="villager", Dee="hunter").night()
    game.send(cmd.Claim, player="p1", story={"role": "seer", "places": ["p2"], "faces": ["seer"]})
    game.votes(Ana="Ben", Ben="Ana", Cy="Ana", Dee="Ben")
    assert "impostor" not in achievements_of(ended_view(game.state), "p1")
