"""A computer's line fits whoever it is said to, and what the table has just read."""

from random import Random

import pytest

from bot.intake.meaning import actions_of
from bot.intake.reader.heard import HeardQuestion, HeardRemark, Scene
from bot.locales import words
from bot.screens.markup import as_plain
from bot.screens.roster import Roster
from bot.screens.talk import lines_of_talk
from bot.screens.warnings import warning
from engine.computer.answers import facts_for
from engine.computer.owed import replies_owed
from engine.computer.reasons import Reasons
from engine.game.claims import Detail, Story
from engine.game.statements import Grounds, Query, Reply, Statement
from engine.game.view import view
from engine.night.actions import Gave
from engine.omens import Omens
from engine.rulesets import NEWEST
from engine.stories.contradictions import contradictions
from engine.stories.telling import Lineup
from tests.games import NAMES, Table

BASIC = NEWEST.from_keys("WWSRTVV")
SWAP = Detail("swap", ("p2", "p3"))


def at_table(statements, deck=BASIC):
    """Ana, Ben and Cy are computers, and Dee, who is p4, is a person."""
    table = Table(NAMES[:4], deck)
    table.deal()
    claims = tuple((said.player, said.story) for said in statements if said.story)
    seen = view(table.state)._replace(
        computers=("p1", "p2", "p3"),
        statements=statements,
        claims=dict(claims),
        all_claims=claims,
        announcements=(),
    )
    return Roster(words("en"), table.game.record), seen


def lines(*statements, deck=BASIC):
    return list(map(as_plain, lines_of_talk(*at_table(statements, deck))))


def claim(player, role, *details):
    return Statement(0, player, "claim", story=Story.of(role, details))


def says(player, kind, target, why, reply=None, /, **grounds):
    return Statement(0, player, kind, target, reason=Grounds(kind=why, **grounds), reply=reply)


@pytest.mark.parametrize(
    ("role", "kind", "words"),
    [
        ("sentinel", "shield", "You say you shielded Cy, but there's no shield there."),
        ("curator", "gift", "You say you gave Cy an artifact, but there's none there."),
    ],
)
def test_an_impossible_story_is_put_to_its_teller_in_the_second_person(role, kind, words):
    story, deck = claim("p2", role, Detail(kind, ("p3",))), (*BASIC[:-1], role)
    assert lines(story, says("p1", "accuse", "p2", "impossible"), deck=deck)[-1].endswith(words)


def test_a_choice_that_the_omen_forbids_is_put_to_its_teller_in_the_second_person():
    story = claim("p2", "psychic", Detail("look", ("p3",), "seer"))
    said = (story, says("p1", "accuse", "p2", "impossible"))
    roster, seen = at_table(said, (*BASIC[:-1], "psychic"))
    other_half = "odd" if seen.players.index("p3") % 2 else "even"
    *_, line = lines_of_talk(roster, seen._replace(omens=Omens(psychic=(other_half,))))
    assert as_plain(line).endswith("The omen does not let you choose Cy.")


def test_one_who_is_falsely_said_to_be_shielded_denies_it_in_the_first_person():
    story, deck = claim("p2", "sentinel", Detail("shield", ("p1",))), (*BASIC[:-1], "sentinel")
    said = lines(story, says("p1", "accuse", "p2", "impossible"), deck=deck)[-1]
    assert said.endswith("You said: “I shielded Ana.” But I got nothing.")


def test_whoever_moved_a_card_is_you_when_spoken_to():
    denial = says("p2", "deny", "p4", "was_swapped", player="p4")
    said = lines(claim("p4", "troublemaker", SWAP), denial)[-1]
    assert said.endswith("If you're telling the truth, I have another card now.")


def test_a_warning_calls_a_fellow_vampire_by_the_plain_name():
    stories = claim("p1", "master", Detail("meet", ("p2",), "vampires")), claim("p2", "seer")
    roster, seen = at_table(stories, ("master", "count", *BASIC[2:]))
    [clash] = contradictions(Lineup.of(seen), seen.claims, ())
    assert as_plain(warning(roster, seen, clash)) == "⚠️ On Ben: Ben says Seer, Ana says Vampire."


def test_a_call_for_a_claim_is_not_posted_after_the_claim():
    call, nod = says("p1", "ask", "p4", "silent"), says("p2", "vouch", "p4", "undisputed")
    assert "You haven't claimed a card." in lines(call)[0]
    assert lines(call, claim("p4", "villager"), nod) == [
        "Ben: So far, nothing speaks against your story, Dee."
    ]


def test_a_clash_over_wolves_names_the_speakers_card_once():
    board = claim("p1", "werewolf", Detail("meet", ("p4",), "wolves")), claim("p2", "werewolf")
    blame = says("p1", "accuse", "p2", "same_card", player="p1", card="werewolf")
    assert lines(*board, blame)[-1].count("I was dealt a Werewolf.") == 1


def test_a_new_story_is_not_followed_by_as_i_said():
    stands = says("p1", "deny", "p4", "own_story", Reply(to="accuse"), card="werewolf")
    day = claim("p1", "seer"), Statement(0, "p4", "accuse", "p1"), claim("p1", "werewolf")
    assert lines(*day, stands) == lines(*day)


def test_whether_a_card_moved_is_answered_with_the_move_and_no_yes():
    story = claim("p1", "troublemaker", Detail("swap", ("p2", "p4")))
    reply = Reply(to="ask", players=("p1",), told=story.story)
    asked = Query(kind="moved", player="p4")
    answer = Statement(0, "p1", "answer", "p4", question=asked, reply=reply)
    assert lines(story, answer)[-1] == "Ana: I swapped you and Ben."


def test_a_first_spare_vote_is_no_change_of_mind():
    trust = says("p1", "vouch", "p4", "fits_mine", card="seer")
    spare = says("p1", "intend", "p4", "forces_tie", players=("p2", "p3"))
    assert "changed my mind" not in lines(trust, spare)[-1]


def test_a_tie_that_had_no_line_is_explained_by_the_next_to_join_it():
    first = says("p1", "intend", "p2", "likeliest")
    unshown = says("p1", "intend", "p2", "forces_tie", players=("p2", "p4"))
    joins = says("p3", "intend", "p4", "forces_tie", players=("p2", "p4"))
    assert "It's you or Ben." in lines(first, unshown, joins)[-1]


def test_of_two_who_are_accused_a_computer_names_each_and_gives_a_clash_once():
    board = [claim(p, "villager") for p in ("p1", "p2", "p3")] + [claim("p4", "troublemaker", SWAP)]
    accusations = [Statement(1, "p4", "accuse", target) for target in ("p2", "p1")]
    clash = Grounds(kind="same_card", player="p1", card="villager")
    agrees = Statement(
        2, "p3", "agree", "p4", reason=clash, reply=Reply(to="accuse", players=("p2",))
    )
    moved = says("p1", "intend", "p3", "got_card", player="p2", players=("p4",), because=clash)
    vote = says("p2", "intend", "p1", "same_card", player="p2", card="villager")
    assert lines(*board, *accusations, agrees)[-1].startswith("Cy: I suspect Ben. 3 of us claim")
    assert lines(*board, vote, moved)[-1].endswith(
        "I think Ben was dealt a bad card. Dee said: “I swapped Ben and Cy.” "
        "That card is yours now."
    )
    assert "3 of us" not in lines(*board, moved, vote)[-1]


@pytest.mark.parametrize(
    ("role", "opening"), [("werewolf", "It may be Ben, but"), ("seer", "I don't think it's Ben.")]
)
def test_one_who_has_owned_up_is_not_called_innocent(role, opening):
    reply = Reply(to="accuse", players=("p2", "p3"))
    day = claim("p2", role), Statement(1, "p4", "accuse", "p2")
    assert opening in lines(*day, says("p1", "disagree", "p4", "likeliest", reply))[-1]


def test_one_who_was_given_a_confessed_card_still_says_why_it_doubts_the_swap():
    board = claim("p2", "werewolf"), claim("p4", "troublemaker", SWAP)
    confessed = Grounds(kind="confessed", card="werewolf")
    moved = says("p1", "intend", "p3", "got_card", player="p2", players=("p4",), because=confessed)
    doubt = says("p3", "intend", "p2", "confessed", card="werewolf")
    assert lines(*board, moved, doubt)[-1].endswith("I don't believe that card was moved.")


UNSHOWN = [says("p2", "deny", None, "nothing_new"), says("p2", "vouch", "p3", "undisputed")]


@pytest.mark.parametrize("unshown", UNSHOWN)
def test_you_and_why_go_to_the_last_line_that_was_shown(unshown):
    day = says("p1", "accuse", "p4", "likeliest"), unshown
    [accusation] = actions_of(HeardRemark("accuse"), at_table(day)[1], None, in_talk=True)
    assert accusation.target == "p1"
    why = Statement(0, "p4", "ask", question=Query(kind="why"))
    assert list(replies_owed(at_table((*day, why))[1])) == ["p1"]


def test_why_after_a_counter_accusation_goes_to_whoever_made_it():
    blame = says("p1", "accuse", "p3", "likeliest")
    retort = says("p2", "deny", "p4", "contradicts", player="p2")
    why = Statement(0, "p4", "ask", question=Query(kind="why"))
    assert list(replies_owed(at_table((blame, retort, why))[1])) == ["p2"]


def test_a_card_is_followed_through_only_one_of_two_who_claim_the_same_role():
    rival = claim("p2", "troublemaker", Detail("swap", ("p3", "p4")))
    own = claim("p1", "troublemaker", Detail("swap", ("p2", "p3")))
    seen = at_table((rival, own))[1]
    assert Reasons(seen, "p1").origin("p3") == ("p2", ("p1",))
    assert Reasons(seen, "p3").origin("p3") == ("p4", ("p2",))


def test_a_defence_is_weighed_by_whoever_made_the_charge():
    for accuser in ("p1", "p2", "p3"):
        charge = says(accuser, "accuse", "p4", "likeliest")
        assert list(replies_owed(at_table((charge, Statement(0, "p4", "deny")))[1])) == [accuser]


def test_that_there_is_no_wolf_is_said_once_and_then_explained_and_then_only_upheld():
    stories = (claim("p1", "seer"), claim("p2", "villager"))
    belief = says("p1", "answer", "p4", "no_monsters", Reply(to="ask"))
    assert lines(*stories, belief, belief, belief)[2:] == [
        "Ana: I think that all the danger is in the center.",
        "Ana: So far, the stories all fit together. Still unclaimed: Werewolf ×2, Robber, "
        "Troublemaker, and Villager. I think that all the danger is in the center.",
        "Ana: I still say that nobody should die.",
    ]


@pytest.mark.parametrize(
    ("gifts", "words"),
    [((), "I saw nothing."), ((Gave("?", "p1", "?"),), "I'm keeping my artifact to myself.")],
)
def test_no_mark_is_spoken_of_in_a_deck_that_has_none(gifts, words):
    asked, story = Query(kind="saw", player="p1"), claim("p1", "villager")
    reply = facts_for(at_table((story,))[1], "p1", asked)
    answer = Statement(0, "p1", "answer", "p4", question=asked, reply=reply)
    roster, seen = at_table((story, answer))
    assert as_plain(lines_of_talk(roster, seen._replace(announcements=gifts))[-1]).endswith(words)


def test_a_change_of_side_is_laid_to_the_artifact_that_was_given():
    gift = claim("p2", "curator", Detail("gift", ("p3",)))
    vote = says("p1", "intend", "p3", "turned")
    assert "I gave Cy an artifact" in lines(gift, vote, deck=("curator", *BASIC[1:]))[-1]


@pytest.mark.parametrize(
    ("story", "asked", "words"),
    [
        (
            claim("p1", "witch", Detail("look", ("c1",), "werewolf"), Detail("swap", ("c1", "p2"))),
            Query(kind="why", role="witch"),
            "That way, I know where that card is.",
        ),
        (claim("p1", "gremlin", SWAP), Query(kind="did"), "Their cards, not their marks."),
    ],
)
def test_an_answer_says_what_the_story_leaves_open(story, asked, words):
    deck = (story.story.role, *BASIC[1:])
    reply = facts_for(at_table((story,), deck)[1], "p1", asked)
    answer = Statement(0, "p1", "answer", "p4", question=asked, reply=reply)
    assert lines(story, answer, deck=deck)[-1].endswith(words)


def test_a_vote_that_moves_within_a_tie_is_no_change_of_mind():
    votes = [says("p1", "intend", to, "forces_tie", players=("p2", "p3")) for to in ("p2", "p3")]
    assert lines(*votes)[-1] == "Ana: It's Ben or Cy. An even split gets both. I'll take Cy."


def test_it_does_not_clear_one_who_claims_its_own_card():
    stories = (claim("p1", "seer"), claim("p2", "seer"), claim("p3", "villager"))
    answer = says("p1", "answer", "p4", "likeliest", Reply(to="ask", players=("p2", "p3")))
    assert lines(*stories, answer)[-1].startswith(
        "Ana: It may be Ben, but I have a better suspect."
    )


def test_an_accuser_whom_a_denial_leaves_unmoved_says_so():
    charge = says("p1", "accuse", "p4", "likeliest")
    unmoved = says("p1", "disagree", "p4", "likeliest", Reply(to="deny", players=("p4",)))
    assert lines(charge, unmoved)[-1] == "Ana: I still suspect you, Dee."


def test_it_does_not_say_that_nobody_backs_it_once_somebody_has():
    stories = (claim("p1", "villager"), claim("p2", "seer"))
    backing = says("p2", "vouch", "p1", "fits_mine")
    assert Reasons(at_table(stories)[1], "p1").for_itself().kind == "unconfirmed"
    assert Reasons(at_table((*stories, backing))[1], "p1").for_itself().kind == "own_story"


def test_a_doppelganger_who_is_asked_whom_names_the_one_copied_too():
    deck = ("doppelganger", *BASIC[1:])
    story = claim("p1", "doppelganger", Detail("copy", ("p4",), "troublemaker"), SWAP)
    asked = Query(kind="whom")
    reply = facts_for(at_table((story,), deck=deck)[1], "p1", asked)
    answer = Statement(0, "p1", "answer", "p4", question=asked, reply=reply)
    assert lines(story, answer, deck=deck)[-1] == "Ana: I copied Dee. I swapped Ben and Cy."


@pytest.mark.parametrize("seed", range(8))
def test_a_computer_goes_with_the_table_only_if_the_table_votes_that_way(seed):
    random = Random(seed)
    board = claim("p1", "seer", Detail("look", ("p2",), "villager")), claim("p2", "villager")
    votes = [says(p, "intend", random.choice(("p1", "p2")), "likeliest") for p in ("p3", "p4")]
    _, seen = at_table((*board, *votes))
    seen = seen._replace(all_claims=tuple(seen.claims.items()))
    goes_along = Reasons(seen, "p1").against("p2", []).kind == "agrees"
    assert goes_along == all(vote.target == "p2" for vote in votes)


def test_and_you_passes_the_last_question_on():
    asked = Statement(0, "p4", "ask", "p1", question=Query(kind="saw", player="p1"))
    _, seen = at_table((claim("p1", "seer"), asked))
    scene = Scene("p4", {}, Lineup.of(seen), "en")
    [passed_on] = actions_of(HeardQuestion("opinion", "p2", again=True), seen, scene, in_talk=True)
    assert (passed_on.target, passed_on.question) == ("p2", Query(kind="saw", player="p2"))


def test_a_computer_that_did_not_understand_says_so_before_its_opinion():
    answer = says("p1", "answer", "p4", "likeliest", Reply(to="ask", players=("p2",)))
    asked = Statement(0, "p4", "ask", "p1", question=Query(kind="opinion", unclear=True))
    said = lines(asked, answer._replace(question=asked.question))[-1]
    assert "I didn't quite follow that, but here's where I stand. I suspect Ben." in said


def test_a_reason_for_trust_is_no_change_of_mind():
    trust = says("p1", "vouch", "p4", "fits_mine", card="seer")
    reply, asked = Reply(to="ask", players=("p4",)), Query(kind="why")
    answer = Statement(0, "p1", "answer", "p4", reason=trust.reason, question=asked, reply=reply)
    assert lines(trust, answer)[-1] == "Ana: Your story fits mine."


def test_a_case_that_begins_with_another_player_says_why():
    silent = Grounds(kind="silent")
    moved = says("p1", "intend", "p3", "got_card", player="p4", players=("p2",), because=silent)
    board = claim("p2", "troublemaker", Detail("swap", ("p3", "p4")))
    assert "I think Dee was dealt a bad card. Dee hasn't claimed a card." in lines(board, moved)[-1]


def test_a_question_to_two_is_put_to_each():
    _, seen = at_table(())
    scene = Scene("p4", dict.fromkeys(seen.players, ""), Lineup.of(seen), "en")
    asked = actions_of(HeardQuestion("saw", "p1", also_to="p3"), seen, scene, in_talk=True)
    assert [each.target for each in asked] == ["p1", "p3"]


def test_whoever_proposes_a_split_does_not_warn_of_one():
    follows = Grounds(kind="agrees")
    tie = says("p1", "intend", "p2", "forces_tie", players=("p2", "p3"), because=follows)
    assert lines(tie)[-1] == "Ana: It's Ben or Cy. An even split gets both. I'll take Ben."


def test_a_rule_is_given_as_tonights_omens_have_left_it():
    asked = Query(kind="rule", role="oracle")
    answer = Statement(0, "p1", "answer", "p4", question=asked, reply=Reply(to="ask"))
    roster, seen = at_table((answer,), NEWEST.from_keys("VVV alien alien cow oracle"))
    hunt = seen._replace(omens=Omens({"oracle": ("number", "wrong")}))
    assert lines_of_talk(roster, hunt)[-1].endswith("You win only if you live.")


def answers(player, asked, about, why, /, **grounds):
    reason, reply = Grounds(kind=why, **grounds), Reply(to="ask", players=(about,))
    return Statement(0, player, "answer", "p4", reason=reason, question=asked, reply=reply)


@pytest.mark.parametrize(
    ("card", "words"),
    [
        ("werewolf", "Ana: I swapped Ben and Cy. I think Ben is a Werewolf now."),
        ("robber", "Ana: I think Ben is the Robber now. It's only a hunch."),
    ],
)
def test_a_swap_is_given_as_the_reason_only_for_a_card_that_it_leads_to(card, words):
    board = claim("p1", "troublemaker", SWAP), claim("p3", "werewolf")
    guess = answers("p1", Query(kind="now", player="p2"), "p2", "holds_now", card=card)
    assert lines(*board, guess)[-1] == words


def test_a_long_reason_is_repeated_only_to_whoever_asks_why():
    board = claim("p2", "seer"), claim("p3", "seer")
    said = (
        answers("p1", Query(kind=kind), "p3", "same_card", player="p2", card="seer")
        for kind in ("opinion", "opinion", "why")
    )
    reason = "Ben claims to be the Seer. Cy claims to be the Seer. The deck has only 1."
    assert lines(*board, *said)[-3:] == [
        f"Ana: I suspect Cy. {reason}",
        "Ana: I suspect Cy.",
        f"Ana: {reason}",
    ]


def test_which_of_two_seers_is_real_is_asked_about_the_other_one():
    _, seen = at_table((claim("p2", "seer"), claim("p3", "seer")))
    scene = Scene("p4", dict.fromkeys(seen.players, ""), Lineup.of(seen), "en")
    [asked] = actions_of(HeardQuestion("opinion", "p3", role="seer"), seen, scene, in_talk=True)
    assert asked.question == Query(kind="opinion", player="p2")
