import pytest

from engine.computer import CHARACTERS, character_of, pause_before, stories, worlds
from engine.computer.hearing import hearing_of
from engine.computer.remarks import suspects_named
from engine.computer.worlds import public_worlds, suspicion_in
from engine.game import commands as cmd
from engine.game.claims import Story, is_true
from engine.game.statements import Grounds
from engine.game.view import view
from engine.settings import SECOND
from tests.engine.computer.days import by_day, move, say, talk, vote


def quiet_village(deal, people=("Ana",)):
    return by_day(
        deal, "seed", "werewolf villager prince", people=people,
        Ana="werewolf", Ben="hunter", Cy="villager", Di="villager",
    )  # fmt: skip


def pause(table, player):
    return pause_before(view(table.state, player))


def lines(said, kind):
    return [(each.player, each.target, each.reason) for each in said if each.kind == kind]


def test_characters_differ_and_do_not_all_speak_at_dawn(deal):
    table = quiet_village(deal, people=())
    computers = table.state.lobby.computers
    assert len({character[1:] for character in CHARACTERS}) >= 5
    assert len({character_of(computers, player) for player in computers}) == len(computers)
    assert len({pause(table, player) for player in computers}) == len(computers)


def test_they_press_the_silent_name_their_votes_and_then_fall_silent(deal):
    table = quiet_village(deal)
    said = talk(table)
    assert [(to, why.kind) for _, to, why in lines(said, "ask")] == [("Ana", "silent")]
    assert {by for by, _, why in lines(said, "intend") if why} == {"Ben", "Cy", "Di"}
    assert view(table.state).waiting_for == ("Ana",)
    assert len({each[1:] for each in said}) == len(said)
    assert not talk(table)


def test_a_computer_answers_within_seconds_even_after_it_is_ready(deal):
    table = quiet_village(deal)
    talk(table)
    table.send(cmd.Say(at=0, player="Ana", kind="ask", target="Ben"))
    assert pause(table, "Ben") < 3 * SECOND
    (answer,) = talk(table)
    assert (answer.story.role, answer.reason) == ("hunter", Grounds(kind="asked", player="Ana"))
    table.send(cmd.Say(at=0, player="Ana", kind="accuse", target="Cy"))
    assert pause(table, "Cy") < 3 * SECOND
    assert lines(talk(table), "deny") == [("Cy", "Ana", Grounds(kind="own_story", card="villager"))]


def test_they_point_out_two_claims_for_one_card(deal):
    table = quiet_village(deal)
    talk(table)
    say(table, Ana="hunter")
    same_card = Grounds(kind="same_card", player="Ben", card="hunter")
    assert lines(talk(table), "accuse") == [("Ben", "Ana", same_card)]


def test_they_finish_at_once_when_every_person_is_ready(deal):
    table = quiet_village(deal)
    table.send(cmd.Ready(at=0, player="Ana"))
    waited = 0
    while view(table.state).waiting_for:
        wait, player = min((pause(table, p), p) for p in ("Ben", "Cy", "Di") if pause(table, p))
        table.send(move(table, player))
        waited += wait
    assert waited < 2 * SECOND
    assert len(lines(table.state.statements, "intend")) == 3


def test_a_wolf_who_learns_that_he_was_swapped_comes_clean(deal):
    table = by_day(
        deal, "seed", "werewolf villager prince", {"Ana": "Cy Di"}, people=["Ana"],
        Ana="troublemaker", Ben="hunter", Cy="werewolf", Di="villager",
    )  # fmt: skip
    talk(table)
    assert view(table.state).claims["Cy"].role != "werewolf"
    say(table, Ana="troublemaker Cy Di")
    (confession,) = (each for each in talk(table) if each.story)
    assert (confession.player, confession.story.role) == ("Cy", "werewolf")
    assert confession.reason == Grounds(kind="was_swapped", player="Ana")
    assert vote(table, "Cy").target == vote(table, "Ben").target == "Di"


@pytest.mark.parametrize("seed", ["seed", "other", "third"])
def test_a_wolf_does_not_own_up_on_a_guess_that_he_was_swapped(deal, seed, monkeypatch):
    monkeypatch.setattr(stories, "SURE", 0.1)
    table = by_day(
        deal, seed, "werewolf villager villager", people=["Ana", "Ben", "Di"],
        Ana="troublemaker", Ben="robber", Cy="werewolf", Di="seer",
    )  # fmt: skip
    assert move(table, "Cy").story.role != "werewolf"


def test_a_wolf_who_came_clean_suspects_nobody_whom_his_own_story_clears(deal):
    table = by_day(
        deal, "0", "werewolf villager villager",
        {"Ana": "Ben Cy", "Ben": "c1", "Cy": "Di", "Eli": "c2 c3"}, people=["Ana"],
        Ana="troublemaker", Di="villager", Cy="robber", Ben="werewolf", Eli="seer",
    )  # fmt: skip
    talk(table)
    say(table, Ana="troublemaker Ben Cy")
    table.send(cmd.Say(at=0, player="Ana", kind="intend", target="Eli"))
    talk(table)
    seen = view(table.state, "Ben")
    assert seen.claims["Ben"].role == "werewolf"
    assert suspects_named(seen.statements, "Ben") == {"Cy"}


def test_a_computer_says_only_once_that_it_has_another_card_now(deal):
    table = by_day(
        deal, "seed", "werewolf werewolf prince", {"Ana": "Cy"}, people=["Ana"],
        Ana="robber", Ben="hunter", Cy="villager", Di="witch",
    )  # fmt: skip
    talk(table)
    for story in ("robber Cy", "robber Ben", "robber Cy"):
        say(table, Ana=story)
        talk(table)
    moved = ("Cy", None, Grounds(kind="was_swapped", player="Ana"))
    assert lines(table.state.statements, "deny").count(moved) == 1


def test_a_troublemaker_draws_a_confession_with_a_false_swap_and_corrects_it(deal):
    caught = 0
    for seed in range(12):
        table = by_day(
            deal, str(seed), "werewolf villager prince", {"Ana": "Cy Di"},
            Ana="troublemaker", Ben="werewolf", Cy="hunter", Di="villager",
        )  # fmt: skip
        *_, last = (each for each in talk(table) if each.story and each.player == "Ana")
        assert is_true(last.story, "Ana", "troublemaker", table.state.actions)
        if last.reason == Grounds(kind="was_bait", player="Ben"):
            caught += 1
            assert {vote(table, player).target for player in ("Ana", "Cy", "Di")} == {"Ben"}
    assert caught


def test_a_minion_takes_the_blame_for_an_accused_wolf(deal):
    table = by_day(
        deal, "seed", "villager villager prince", people=["Ana", "Ben", "Di"],
        Ana="seer", Ben="werewolf", Cy="minion", Di="hunter",
    )  # fmt: skip
    table.send(move(table, "Cy"))
    assert view(table.state).claims["Cy"].role != "werewolf"
    table.send(cmd.Say(at=0, player="Ana", kind="accuse", target="Ben"))
    assert move(table, "Cy").story.role == "werewolf"


def test_a_look_counts_for_more_if_it_is_told_before_the_claim_that_it_confirms(deal, monkeypatch):
    # A walk long enough to measure the two chances, which are both small.
    monkeypatch.setattr(
        worlds, "PUBLIC_EFFORT", worlds.Effort(steps=200_000, nights=200, work=10**6)
    )

    def suspicion_of_the_seer(*order):
        table = by_day(
            deal, "seed", "werewolf werewolf villager", people=order,
            Ana="seer", Ben="hunter", Cy="villager", Di="villager",
        )  # fmt: skip
        stories = {"Ana": "seer Ben hunter", "Ben": "hunter", "Cy": "villager", "Di": "villager"}
        say(table, **{player: stories[player] for player in order})
        return suspicion_in(public_worlds(hearing_of(view(table.state))))["Ana"]

    first, last = ("Ana", "Ben", "Cy", "Di"), ("Ben", "Ana", "Cy", "Di")
    assert 2 * suspicion_of_the_seer(*first) < suspicion_of_the_seer(*last)


@pytest.mark.parametrize("kind", ["vouch", "deny", "intend"])
def test_a_computer_replies_to_any_remark_that_a_person_aims_at_it(deal, kind):
    table = quiet_village(deal)
    say(table, Ana="villager")
    talk(table)
    table.send(cmd.Say(at=0, player="Ana", kind=kind, target="Ben"))
    assert pause(table, "Ben") < 3 * SECOND
    reply = talk(table)[0]
    assert (reply.player, reply.target) == ("Ben", "Ana")


@pytest.mark.parametrize("seed", "abcd")
@pytest.mark.parametrize("kind", ["accuse", "intend"])
def test_the_village_votes_as_it_last_said_whatever_a_person_adds(deal, seed, kind):
    cards = {"Ana": "villager", "Ben": "hunter", "Cy": "villager", "Di": "villager"}
    table = by_day(deal, seed, "werewolf werewolf prince", people=("Ana",), **cards)
    say(table, Ana="villager")
    talk(table)
    table.send(cmd.Say(at=0, player="Ana", kind=kind, target="Di"))
    talk(table)
    seats = table.state.players
    ring = dict(zip(seats, seats[1:] + seats[:1], strict=True))
    named = {by: to or ring[by] for by, to, _ in lines(table.state.statements, "intend")}
    assert all(vote(table, each).target == named[each] for each in ("Ben", "Cy", "Di"))


def test_a_computer_that_changes_its_story_is_taken_up_on_it(deal):
    table = quiet_village(deal)
    talk(table)
    say(table, Ben="werewolf")
    first = talk(table, "Cy", "Di")[0]
    assert (first.kind, first.target, first.reason.kind) == ("accuse", "Ben", "confessed")


def test_a_wolfs_alibi_never_shows_its_fellow_as_a_wolf(deal):
    cards = {"Ana": "werewolf", "Ben": "werewolf", "Cy": "villager", "Di": "villager"}
    tables = (by_day(deal, str(seed), "seer seer seer", **cards) for seed in range(20))
    stories = [move(table, "Ben").story for table in tables]
    assert not [each for each in stories if "Ana" in each.places and "werewolf" in each.faces]


@pytest.mark.parametrize("seed", "abc")
def test_a_troublemaker_follows_a_confessed_wolfs_card_to_where_she_moved_it(deal, seed):
    cards = {"Ana": "werewolf", "Ben": "troublemaker", "Cy": "villager", "Di": "hunter"}
    night = {"Ben": "Ana Cy"}
    table = by_day(deal, seed, "werewolf villager prince", night, people=("Ana",), **cards)
    talk(table)
    say(table, Ana="werewolf")
    named = {by: to for by, to, _ in lines(talk(table), "intend")}
    assert named["Ben"] == vote(table, "Ben").target == "Cy"


def test_a_denial_that_is_aimed_at_nobody_gets_one_reply(deal):
    table = quiet_village(deal)
    say(table, Ana="villager")
    talk(table)
    table.send(cmd.Say(at=0, player="Ana", kind="deny"))
    assert [each.target for each in talk(table)] == ["Ana"]


def test_a_day_of_very_many_claims_can_be_heard_afresh(deal):
    """As after a restart, when nothing of it is cached."""
    table = by_day(deal, "a", "villager robber villager", Ana="seer", Ben="werewolf", Cy="drunk")
    claims = (("Ana", Story(role="seer")), ("Ana", Story(role="robber"))) * 700
    say(table, Ana="robber")
    [account] = hearing_of(view(table.state)._replace(all_claims=claims)).accounts
    assert (account.story.role, account.changed) == ("robber", True)
