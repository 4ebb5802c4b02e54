"""Computers that are questioned, accused and argued with."""

from itertools import product
from random import Random

import pytest

from engine.computer import hasty_command, next_command, pause_before
from engine.computer.hearing import hearing_of
from engine.computer.notes import Memory
from engine.computer.reasons import Reasons
from engine.computer.stance import stance_of
from engine.computer.worlds import public_worlds
from engine.computer.worth_saying import worth_saying
from engine.game import commands as cmd
from engine.game.claims import Detail, Story
from engine.game.statements import Grounds, Query
from engine.game.view import view
from engine.settings import SECOND
from tests.engine.computer.chatter import KINDS, chat
from tests.engine.computer.days import by_day, move, say, talk, vote

CARDS = {"Ana": "villager", "Ben": "seer", "Cy": "werewolf", "Di": "hunter", "Eli": "robber"}
NIGHT = {"Ben": "Di", "Eli": "Ana"}


def village(deal, seed="seed", people=("Ana",), **cards):
    return by_day(deal, seed, "werewolf villager villager", NIGHT, people, **CARDS | cards)


def exposed_wolf(deal, seed):
    night = NIGHT | {"Ben": "Cy"}
    table = by_day(deal, seed, "werewolf villager villager", night, ("Ana",), **CARDS)
    say(table, Ana="villager")
    return table


def tell(table, kind, target=None, **more):
    at = len(table.state.statements)
    table.send(cmd.Say(at=at, player="Ana", kind=kind, target=target, **more))
    return talk(table)


def ask(table, target, kind, **about):
    return tell(table, "ask", target, question=Query(kind=kind, **about))


def pauses(table):
    found = {p: pause_before(view(table.state, p)) for p in table.state.lobby.computers}
    return {player: pause for player, pause in found.items() if pause is not None}


@pytest.mark.parametrize(
    ("to", "question", "by", "details"),
    [
        ("Ben", {"kind": "dealt"}, "Ben", ()),
        ("Ben", {"kind": "saw"}, "Ben", (Detail("look", ("Di",), "hunter"),)),
        ("Ben", {"kind": "saw", "player": "Cy"}, "Ben", ()),
        ("Eli", {"kind": "whom"}, "Eli", (Detail("take", ("Ana",)),)),
        (None, {"kind": "moved", "player": "Ana"}, "Eli", (Detail("take", ("Ana",), "villager"),)),
    ],
)
def test_a_question_gets_its_fact_and_not_the_whole_story(deal, to, question, by, details):
    table = village(deal)
    talk(table)
    (answer,) = ask(table, to, **question)
    assert (answer.player, answer.kind, answer.story) == (by, "answer", None)
    assert answer.reply.told.details == details


def test_a_liar_answers_from_its_story(deal):
    table = village(deal)
    talk(table)
    story = view(table.state).claims["Cy"]
    assert story.role != "werewolf"
    for kind in ("dealt", "did", "saw"):
        (answer,) = ask(table, "Cy", kind)
        assert answer.reply.told.role == story.role
        assert set(answer.reply.told.details) <= set(story.details)


def test_why_gets_the_reason_that_came_with_the_vote(deal):
    table = exposed_wolf(deal, "seed")
    named = [said for said in talk(table) if (said.player, said.kind) == ("Ben", "intend")][-1]
    (answer,) = ask(table, "Ben", "why")
    assert (answer.reason, answer.reply.players) == (named.reason, (named.target,))


def test_two_quick_questions_get_two_answers(deal):
    table = village(deal)
    talk(table)
    table.send(cmd.Say(at=0, player="Ana", kind="ask", target="Ben", question=Query(kind="saw")))
    assert [said.question.kind for said in ask(table, "Ben", "dealt")] == ["saw", "dealt"]


def test_whoever_is_accused_answers_at_once_and_every_time(deal):
    for player in ("Ben", "Cy", "Di", "Eli"):
        table = village(deal)
        table.send(cmd.Say(at=0, player="Ana", kind="accuse", target=player))
        assert pauses(table)[player] == min(pauses(table).values()) < 3 * SECOND
    talk(table)
    dealt = Query(kind="dealt")
    for _ in range(99):
        table.send(cmd.Say(at=0, player="Ana", kind="ask", target="Eli", question=dealt))
        table.send(move(table, "Eli"))
    assert sum(said.player == "Eli" for said in table.state.statements) > 100


@pytest.mark.parametrize("seed", "abc")
@pytest.mark.parametrize("accused", ["Cy", "Di"])
def test_one_who_agrees_with_an_accusation_does_not_vote_elsewhere(deal, seed, accused):
    table = exposed_wolf(deal, seed)
    talk(table)
    (verdict,) = (s for s in tell(table, "accuse", accused) if s.kind in ("agree", "disagree"))
    assert verdict.kind == ("agree" if accused == "Cy" else "disagree")
    assert vote(table, verdict.player).target == "Cy"


def test_a_reason_that_the_board_refutes_is_called_out(deal):
    table = village(deal)
    talk(table)
    said = tell(table, "accuse", "Di", reason=Grounds(kind="silent"))
    assert [s.reason.kind for s in said if s.kind == "disagree"] == ["unfounded"]


def test_nobody_vouches_for_one_who_says_they_were_bitten(deal):
    cards = {"Ana": "villager", "Ben": "vampire", "Cy": "hunter", "Di": "prince"}
    table = deal(cards, ["master", "villager", "robber"], people=["Ana"])
    while table.state.period != "day":
        table.run_out_the_clock()
    bitten = Story.of("villager", [Detail("own_mark", (), "vampire")])
    table.send(cmd.Claim(at=0, player="Ana", story=bitten))
    assert {said.kind for said in talk(table) if said.target == "Ana"} <= {"accuse", "intend"}


def test_an_unsaid_claim_is_not_held_against_its_teller(deal):
    def votes(table):
        talk(table)
        table.run_out_the_clock()
        return [move(table, player) for player in table.state.lobby.computers]

    plain, misheard = village(deal), village(deal)
    for table in (plain, misheard):
        say(table, Ana="villager")
        talk(table)
    misheard.send(cmd.Claim(at=0, player="Ana", story=Story(role="hunter"), overheard=True))
    assert any((said.kind, said.target) == ("accuse", "Ana") for said in talk(misheard))
    misheard.send(cmd.Withdraw(at=0, player="Ana"))
    assert votes(misheard) == votes(plain)


def test_among_friends_only_a_computer_that_is_spoken_to_replies_to_overheard_talk(deal):
    table = village(deal, people=("Ana", "Di"))
    talk(table)
    assert not [said for said in tell(table, "accuse", "Di", overheard=True) if said.reply]
    assert [s.player for s in tell(table, "accuse", "Cy", overheard=True) if s.reply] == ["Cy"]


def test_left_alone_they_speak_in_three_bursts(deal):
    table, bursts = village(deal), 0
    while waits := pauses(table):
        if min(waits.values()) > SECOND / 2:
            bursts += 1
        table.send(move(table, min(waits, key=waits.get)))
    assert bursts == 3


def test_the_first_to_speak_differs_from_game_to_game(deal):
    firsts = {min(waits := pauses(village(deal, seed)), key=waits.get) for seed in "abcdefgh"}
    assert len(firsts) > 2


def test_every_line_that_is_offered_can_be_said_and_is_not_offered_again(deal):
    table, said = village(deal), []
    talk(table)
    while offered := worth_saying(view(table.state, "Ana")):
        assert len(offered) <= 3
        assert offered[0] not in said
        said.append(offered[0])
        table.send(offered[0])
        assert any(each.reply for each in talk(table))
    assert len(said) >= 3


@pytest.mark.parametrize("think", [next_command, hasty_command])
def test_who_replies_to_each_kind_of_line_and_when_tells_nothing_of_their_cards(deal, think):
    table, random = village(deal), Random(1)
    for kind in KINDS * 2:
        chat(table, random, "Ana", kind)
        replied = False
        while waits := pauses(table):
            for player in table.state.lobby.computers:
                seen = view(table.state, player)
                for card in ("werewolf", "villager"):
                    hand = seen.secrets._replace(card=card, notes=(), key=card)
                    assert pause_before(seen._replace(secrets=hand)) == waits.get(player)
            assert replied or min(waits.values()) < 3 * SECOND
            command = think(view(table.state, min(waits, key=waits.get)), 0)
            table.send(command)
            replied = replied or bool(
                getattr(command, "reply", None) or isinstance(command, cmd.Claim)
            )
        assert replied


def test_no_reply_or_offer_changes_with_a_card_that_the_speaker_has_not_seen(deal):
    def conversation(hidden, center):
        cards = CARDS | {"Cy": hidden}
        table = by_day(deal, "seed", center, NIGHT, ("Ana", "Cy"), **cards)
        say(table, Ana="villager", Cy="villager")
        random, offers = Random(2), []
        for kind in KINDS:
            chat(table, random, "Ana", kind)
            talk(table)
            offers.append(worth_saying(view(table.state, "Ana")))
        return table.state.statements, offers

    assert conversation("werewolf", "werewolf villager villager") == conversation(
        "villager", "werewolf werewolf villager"
    )


def test_a_bait_is_corrected_even_if_its_teller_had_nothing_to_add_in_between(deal):
    cards = {
        "Ana": "villager",
        "Ben": "troublemaker",
        "Cy": "seer",
        "Di": "hunter",
        "Eli": "prince",
    }
    baited = False
    for seed in "abcdef":
        night = {"Ben": "Di Eli", "Cy": "Di"}
        table = by_day(deal, seed, "werewolf werewolf villager", night, ["Ana"], **cards)
        for player in ("Ben", "Cy"):
            table.send(move(table, player))
        baited = baited or set(view(table.state).claims["Ben"].places) != {"Di", "Eli"}
        say(table, Ana="seer Ben troublemaker")
        talk(table)
        assert set(view(table.state).claims["Ben"].places) == {"Di", "Eli"}
    assert baited


@pytest.mark.parametrize(("accused", "other"), [("Cy", "Di"), ("Di", "Cy")])
def test_a_computer_counts_on_a_person_to_vote_for_whom_they_accuse(deal, accused, other):
    cards = {"Ana": "mason", "Ben": "mason", "Cy": "villager", "Di": "werewolf"}
    table = by_day(deal, "seed", "werewolf prince hunter", people=["Ana"], **cards)
    say(table, Ana="mason Ben", Ben="mason Ana", Cy="villager", Di="villager")
    *_, named = (s for s in tell(table, "accuse", accused) if s.player == "Ben")
    assert (named.target, set(named.reason.players)) == (other, {"Cy", "Di"})


def test_a_persons_word_wins_over_some_computers_and_not_all(deal):
    verdicts = set()
    for seed, accused in product("abcd", ("Ben", "Di", "Eli")):
        table = by_day(deal, seed, "werewolf villager prince", NIGHT, ["Ana"], **CARDS)
        say(table, Ana="villager")
        talk(table)
        views = {player: view(table.state, player) for player in table.state.lobby.computers}
        for said in tell(table, "accuse", accused):
            if said.kind in ("agree", "disagree"):
                before = views[said.player]
                if accused not in stance_of(before, Memory.of(before.secrets)).suspects:
                    verdicts.add(said.kind)
    assert verdicts == {"agree", "disagree"}


def test_asked_to_account_for_its_story_it_names_who_lies_against_it(deal):
    table = village(deal)
    say(table, Ben="seer Di hunter", Cy="seer Eli robber")
    talk(table)
    (answer,) = ask(table, "Ben", "why", player="Ben")
    assert (answer.reply.players, answer.reason.kind) == (("Cy",), "same_card")


def test_told_that_it_now_holds_a_wolf_it_speaks_of_the_swap_and_not_of_its_dealt_card(deal):
    table = village(deal, Ana="troublemaker")
    talk(table)
    say(table, Ana="troublemaker Ben Cy")
    talk(table)
    (defence,) = (s for s in tell(table, "holds", "Ben", card="werewolf") if s.kind == "deny")
    assert (defence.player, defence.reason) == ("Ben", Grounds(kind="was_swapped", player="Ana"))


def test_a_move_that_brings_a_harmless_card_is_not_given_as_a_reason_to_suspect(deal):
    cards = CARDS | {"Ben": "witch"}
    table = by_day(deal, "seed", "werewolf villager tanner", {}, ("Ana",), **cards)

    def reason_if_witch_saw(face):
        told = Story.of("witch", [Detail("look", ("c1",), face), Detail("swap", ("c1", "Di"))])
        table.send(cmd.Claim(at=0, player="Ben", story=told))
        seen = view(table.state)
        worlds = public_worlds(hearing_of(seen))
        return Reasons(seen, "Eli").against("Di", [w for w in worlds if is_moved_wolf(w)]).kind

    def is_moved_wolf(world):
        return world.dealt["Di"] != "werewolf" and world.roles["Di"].monster

    assert reason_if_witch_saw("werewolf") == "turned"
    assert reason_if_witch_saw("villager") == "likeliest"
