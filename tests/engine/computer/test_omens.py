"""What computers make of a night with omens, and of the sides that it brings."""

from random import Random

import pytest

from engine.computer import hasty_command, next_command
from engine.computer.hearing import hearing_of
from engine.computer.plan import plan_of
from engine.computer.reasons import Reasons
from engine.computer.suggestions import bluff, confesses, truth
from engine.computer.worlds import chance_that, public_worlds
from engine.game import commands as cmd
from engine.game.claims import RIPPLE, Detail, Story, is_true
from engine.game.decide.night import whole_night
from engine.game.phase import Phase
from engine.game.view import view
from engine.rulesets import NEWEST
from engine.stories.contradictions import contradictions
from engine.stories.telling import Lineup
from tests.engine.computer.days import move, say, talk, vote

SEEDS = "abc"
CALM = {"crew": ("stare",), "ripple": ("none",)}
NAMES = ("Ana", "Ben", "Cy", "Di", "Eli", "Fay")


def at_dawn(deal, cards, center, seed="a", night=None, people=(), **omens):
    """The computers answer whatever `night` does not."""
    players = dict(zip(NAMES, cards.split(), strict=False))
    table = deal(players, center.split(), seed=seed, people=people, omens=CALM | omens)
    while table.state.phase is Phase.NIGHT:
        for player in table.state.current_round.questions:
            if places := (night or {}).get(player):
                number = view(table.state).round
                table.send(cmd.Act(at=0, player=player, round=number, places=(places,)))
            while command := move(table, player):
                table.send(command)
        table.run_out_the_clock()
    return table


def played_out(table):
    talk(table)
    for player in table.state.players:
        table.send(vote(table, player))
    table.run_out_the_clock()
    return table.state


def tell_the_truth(table, *players):
    for player in players:
        table.send(cmd.Claim(at=0, player=player, story=truth(view(table.state, player))))


def table_thinks(table, holds):
    return chance_that(public_worlds(hearing_of(view(table.state))), holds)


def test_the_oracle_takes_a_free_look_and_tosses_a_coin_for_a_blind_trade(deal):
    def answers(question):
        players = {"Ana": "oracle", "Ben": "werewolf", "Cy": "villager"}
        center, omens = ["villager", "villager", "seer"], {"oracle": (question,)}
        tables = (deal(players, center, seed=str(seed), omens=omens) for seed in range(16))
        return {move(table, "Ana").places[0] for table in tables}

    assert answers("center") == {"c1", "c2", "c3"}
    assert answers("trade") > {"no"}


def test_the_cows_word_points_at_her_neighbors_or_clears_them(deal):
    def beside_her(cards):
        table = at_dawn(deal, cards, "seer robber hunter")
        tell_the_truth(table, "Ana")
        return table_thinks(
            table, lambda world: "alien" in (world.dealt["Ben"], world.dealt["Eli"])
        )

    assert beside_her("cow alien villager villager villager") > 0.7
    assert beside_her("cow villager alien villager villager") < 0.2


def test_the_table_believes_a_leader_who_owns_up_and_a_card_that_lies_face_up(deal):
    cards, center = "leader exposer alien hunter prince", "seer robber alien"
    table = at_dawn(deal, cards, center, night={"Ben": "c1"}, people=["Ana"], exposer=("1",))
    tell_the_truth(table, "Ana", "Ben")
    say(table, Di="hunter", Eli="prince")
    assert table_thinks(table, lambda world: world.dealt["c1"] == "seer") > 0.99
    assert table_thinks(table, lambda world: world.dealt["Cy"] == "alien") > 0.7


def test_the_side_that_nostradamus_announces_is_evidence(deal):
    def alien_plays(side):
        cards, center = "villager villager villager", "alien nostradamus hunter"
        table = at_dawn(deal, cards, center, nostradamus=(side,))
        both = {"alien", "nostradamus"}
        return table_thinks(table, lambda world: both <= {world.dealt[p] for p in NAMES[:3]})

    assert alien_plays("aliens") > 0.3
    assert alien_plays("village") == pytest.approx(0, abs=0.01)


def test_a_shuffle_may_have_gone_either_way(deal):
    ripple = ("shuffle", "Ana", "Ben", "swapped")
    table = at_dawn(deal, "alien hunter prince", "villager villager seer", ripple=ripple)
    tell_the_truth(table, "Ana", "Ben", "Cy")
    assert 0.1 < table_thinks(table, lambda world: world.roles["Ben"].monster) < 0.9


@pytest.mark.parametrize("seed", SEEDS)
def test_the_psychics_word_convicts_an_alien(deal, seed):
    cards, center = "psychic alien cow hunter prince", "villager villager exposer"
    table = at_dawn(deal, cards, center, seed, {"Ana": "Ben"}, psychic=("even",))
    assert "Ben" in played_out(table).outcome.dead


@pytest.mark.parametrize("seed", SEEDS)
def test_in_a_hunt_an_alien_tells_the_truth_and_all_turn_on_the_oracle(deal, seed):
    cards, center = "oracle alien psychic cow hunter", "villager villager alien"
    omens = {"oracle": ("number", "wrong"), "psychic": ("odd",)}
    table = at_dawn(deal, cards, center, seed, {"Cy": "Ana"}, **omens)
    assert not confesses(view(table.state, "Ben"), truth(view(table.state, "Ben")))
    state = played_out(table)
    assert state.standing_claims["Ben"].role == "alien"
    assert state.standing_claims["Ana"].role != "oracle"
    assert state.outcome.ending == "oracle_caught"


@pytest.mark.parametrize(
    ("reply", "owns_up"), [("joined", False), ("ally", False), ("refused", True)]
)
def test_an_oracle_who_went_over_to_the_aliens_hides_it(deal, reply, owns_up):
    cards, center = "oracle alien alien cow hunter", "villager villager prince"
    table = at_dawn(deal, cards, center, oracle=("aliens", reply))
    assert (move(table, "Ana").story.role == "oracle") == owns_up


@pytest.mark.parametrize("direction", ["left", "right"])
def test_an_alien_who_passed_his_card_to_another_still_lies(deal, direction):
    table = at_dawn(deal, "alien alien cow hunter", "villager villager prince", crew=(direction,))
    seat = view(table.state, "Ana")
    assert "alien" not in (next_command(seat, 0).story.role, hasty_command(seat, 0).story.role)


@pytest.mark.parametrize("seed", SEEDS)
def test_the_leader_hides_and_aliens_who_know_him_all_vote_for_him(deal, seed):
    cards, center = "leader alien alien hunter prince", "villager villager villager"
    assert move(at_dawn(deal, cards, center, seed), "Ana").story.role != "leader"
    table = at_dawn(deal, cards, center, seed, people=["Ana"])
    tell_the_truth(table, "Ana")
    talk(table)
    assert vote(table, "Ben").target == vote(table, "Cy").target == "Ana"


@pytest.mark.parametrize(
    ("cards", "omens", "targets"),
    [
        ("groob hunter zerb prince villager cow", {}, {"Cy"}),
        ("mortician hunter cow alien villager prince", {"mortician": ("none",)}, {"Ben", "Fay"}),
        ("blob alien cow hunter villager prince", {"blob": ("2", "0")}, {"Di", "Eli", "Fay"}),
        ("family_man alien cow hunter villager prince", {}, {"Cy", "Di", "Eli"}),
    ],
)
def test_a_player_on_no_team_votes_for_their_own_win(deal, cards, omens, targets):
    table = at_dawn(deal, cards, "villager villager seer", **omens)
    talk(table)
    cast = vote(table, "Ana")
    assert cast.target in targets
    assert cast.motive.kind == "own_goal"


def test_a_bystander_names_its_role_and_keeps_back_what_would_hurt_it(deal):
    def story(neighbor):
        cards = f"mortician {neighbor} cow villager"
        center = "villager alien " + ("hunter" if neighbor == "alien" else "alien")
        return move(at_dawn(deal, cards, center, mortician=("left",)), "Ana").story

    assert (story("alien").role, story("alien").faces) == ("mortician", ("alien",))
    assert (story("hunter").role, story("hunter").faces) == ("mortician", ())


def test_the_synthetic_courts_death_and_the_village_spares_one_that_it_has_seen(deal):
    cards, center = "synthetic_alien alien psychic hunter prince", "villager villager villager"
    for seed in SEEDS:
        table = at_dawn(deal, cards, center, seed, {"Cy": "Ana"}, psychic=("odd",))
        tell_the_truth(table, "Cy", "Di", "Eli")
        state = played_out(table)
        assert state.standing_claims["Ana"].role in ("psychic", "hunter", "prince")
        assert state.motives["Ana"].kind == "wants_to_die"
        assert state.votes["Cy"] != "Ana"


def test_a_tie_is_planned_with_the_doubled_votes_counted(deal):
    cards, center = "alien cow prince villager villager villager", "seer mason mason"
    table = at_dawn(deal, cards, center, ripple=("double", "three", "Ana", "Cy", "Di"))
    say(table, Ana="cow", Ben="cow", Cy="prince", Di="villager", Eli="villager", Fay="villager")
    plan = plan_of(hearing_of(view(table.state), closing=True), (), ())
    assert set(plan.condemned) == {"Ana", "Ben"}
    assert {"Ana", "Ben"} <= set(NEWEST.settle(whole_night(table.state), plan.votes).dead)


def test_a_silenced_computer_says_nothing_is_not_blamed_for_it_and_still_votes(deal):
    cards, center = "hunter alien cow prince", "villager villager villager"
    table = at_dawn(deal, cards, center, ripple=("silence", "Ana"))
    assert isinstance(hasty_command(view(table.state, "Ana"), 0), cmd.Ready)
    state = played_out(table)
    assert "Ana" not in {said.player for said in state.statements}
    assert "silent" not in {said.reason.kind for said in state.statements if said.reason}
    assert "Ana" in state.votes


def test_every_lie_is_one_that_tonights_omens_allow(deal):
    cards, lies = ["alien", "alien", "synthetic_alien", "cow", "hunter"], 0
    for seed in map(str, range(12)):
        Random(seed).shuffle(cards)
        players = dict(zip(NAMES, cards, strict=False))
        table = deal(players, ["psychic", "rascal", "exposer"], seed=seed)
        while table.state.phase is Phase.NIGHT:
            table.run_out_the_clock()
        for seat in (view(table.state, player) for player in players):
            me, card, notes = seat.secrets[:3]
            for story in (next_command(seat, 0).story, bluff(seat, 0)):
                assert not contradictions(Lineup.of(seat), {me: story}, seat.announcements)
                assert story.role != "exposer" or not story.faces
                if not is_true(story, me, card, notes) and bool(story.places):
                    lies += 1
    assert lies > 20


def test_a_card_is_traced_through_the_ripple_last_whatever_the_role_of_its_mover(deal):
    table = at_dawn(deal, "seer alien troublemaker villager", "villager robber hunter")
    stories = {
        "Ana": Story.of("seer", [RIPPLE, Detail("take", ("Ben",))]),
        "Cy": Story.of("troublemaker", [Detail("swap", ("Ben", "Di"))]),
    }
    for player, story in stories.items():
        table.send(cmd.Claim(at=0, player=player, story=story))
    assert Reasons(view(table.state), "Cy").origin("Ana") == ("Di", ("Cy", "Ana"))
