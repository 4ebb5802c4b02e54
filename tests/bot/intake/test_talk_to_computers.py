"""What the only person at a table types. The reader was tuned to these model-written lines."""

import pytest

from bot.intake.reader import hear
from bot.intake.reader.heard import (
    Correction,
    HeardClaim,
    HeardQuestion,
    HeardRemark,
    Several,
    Unclear,
)
from bot.locales import LANGUAGES
from bot.locales.vocabulary import FOLDER, examples
from engine.game.claims import Detail, Story
from engine.rulesets import NEWEST
from tests.bot.intake.tables import scene, written

NAMES = ("Ana", "🤖 Bolt", "🤖 Chip", "🤖 Cog", "🤖 Dot")  # Me, and A to D
DECK = NEWEST.from_keys("WWMMSRTV village_idiot sentinel vampire priest cupid")


def alone(text, **more):
    return hear(text, scene(names=NAMES, deck=DECK, **more))


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_way_to_say_ready_is_heard(language):
    lines = examples(FOLDER / f"{language}.txt")["ready"]
    assert [line for line in lines if hear(line, scene(language)) != HeardRemark("ready")] == []


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("ru", "голосую за Сая"),
        ("ru", "Сай чистый"),
        ("en", "lets vote Quentin"),
        ("en", "not ready"),
        ("pt_BR", "vamos votar no Quentin"),
    ],
)
def test_nobody_is_made_ready_by_other_words(language, text):
    assert hear(text, scene(language, overheard=True)) != HeardRemark("ready")


@pytest.mark.parametrize(
    ("text", "asks"),
    [
        ("dot reckons cog is a wolf, idk", "opinion C"),
        ("if the swap happened, Cog has the wolf", "opinion C"),
        ("both wolves may be in the center", "who_is werewolf"),
        ("three villagers? sure lol", "opinion"),
    ],
)
def test_a_line_that_takes_no_side_is_only_ever_a_question_to_the_computers(text, asks):
    assert alone(text, overheard=True) is None
    assert written(alone(text)).removesuffix(" werewolf") == asks.removesuffix(" werewolf")


@pytest.mark.parametrize("text", ["lol", "nice weather", "hi chip", "thanks dot", "brb"])
def test_banter_passes(text):
    assert alone(text) is None


@pytest.mark.parametrize(
    ("text", "heard"),
    [
        ("cog can anyone back you up", HeardQuestion("proof", "C", of_their="self")),
        ("dot are you lying", HeardQuestion("why", "D", of_their="self")),
        ("bolt why should i believe you", HeardQuestion("why", "A", of_their="self")),
        ("chip why did you swap me", HeardQuestion("why", "B", of_their="deed")),
        ("dot whats your mark?", HeardQuestion("saw", "D", of_their="self")),
        ("bolt why do you suspect me", HeardQuestion("why", "A", "Me")),
        ("what does the mark of love do", HeardQuestion("rule", role="cupid")),
        ("how does the shield work", HeardQuestion("rule", role="sentinel")),
        ("dot that doesnt sound right", HeardRemark("accuse", ("D",))),
        ("chip there is no shield on cog", HeardRemark("accuse", ("B",))),
    ],
)
def test_a_challenge_keeps_its_point(text, heard):
    assert alone(text) == heard


@pytest.mark.parametrize(
    ("text", "story"),
    [
        ("village idiot, moved everything right", "village_idiot, shift right"),
        ("priest. i cleansed myself and dot", "priest, mark D"),
    ],
)
def test_a_deed_in_other_words(text, story):
    assert written(alone(text)) == story


@pytest.mark.parametrize(
    ("standing", "text", "story"),
    [
        (Story(role="werewolf"), "bolt was my partner btw", "werewolf, meet A"),
        (Story(role="mason"), "i woke up alone", "mason, meet"),
        (Story(role="robber"), "i didnt do anything", "robber, pass"),
        (
            Story.of("werewolf", [Detail("look", ("c1",), "seer")]),
            "I was alone",
            "werewolf, meet, look c1 seer",
        ),
    ],
)
def test_a_detail_is_added_to_the_standing_claim(standing, text, story):
    heard = alone(text, standing=standing)
    assert (type(heard), written(heard)) == (Correction, story)


@pytest.mark.parametrize("text", ["I did nothing", "I didn't swap anyone"])
def test_a_wolf_who_did_nothing_has_not_said_that_they_woke_alone(text):
    assert "meet" not in written(alone(text, standing=Story(role="werewolf")))


@pytest.mark.parametrize(
    ("text", "heard"),
    [
        ("chip pick one lol, bolt or dot?", HeardQuestion("opinion", "B")),
        ("who am i supposed to vote for then", HeardQuestion("opinion")),
        ("cog why would you just admit that", HeardQuestion("why", "C", of_their="self")),
        ("why would cog sell out his partner", HeardQuestion("why", "C", of_their="self")),
        ("cog why those two", HeardQuestion("why", "C", of_their="deed")),
        ("cog were you robbed?", HeardQuestion("moved", "C", of_their="self")),
        ("so i have chips wolf card now", HeardRemark("holds", ("Me",), "werewolf")),
        ("and you dot?", HeardQuestion("opinion", "D", again=True)),
        ("and bolt?", HeardQuestion("opinion", player="A", again=True)),
        ("no dot im agreeing with you", HeardRemark("vouch", ("D",))),
        ("dot can you sing?", HeardQuestion("opinion", "D", unclear=True)),
    ],
)
def test_a_follow_up_reaches_whom_it_is_meant_for(text, heard):
    assert alone(text) == heard


@pytest.mark.parametrize(
    "text",
    [
        "i'll go with dot",
        "i dont buy the dot thing, feels like cog is just dragging him down",
        "which one do u think is worse, chip or dot",
        "dot saw a wolf on him too",
        "and dot gave him a wolf anyway",
        "dot which one do we go for",
        "dot is your swap legit",
    ],
)
def test_words_that_may_not_take_a_side_take_none(text):
    assert isinstance(alone(text), HeardQuestion)


def test_he_is_whoever_was_last_discussed_unless_the_line_names_another():
    assert alone("lets get him", he="D") == HeardRemark("intend", ("D",))
    assert alone("bolt is odd, he's lying", he="D") == HeardRemark("accuse", ("A",))


@pytest.mark.parametrize(
    ("text", "story"),
    [
        ("i started as a wolf so cog's got it now", "werewolf"),
        ("yep chip's right im a villager", "villager"),
        ("dot thats wrong im a villager", "villager"),
        ("nope bolt IM the village idiot and i went left", "village_idiot, shift left"),
        ("i just told you, im the seer", "seer"),
        ("i was seer and saw chip as robber", "seer, look B robber"),
        ("im cupid, i picked dot and chip", "cupid, mark D, mark B"),
        ("villager, not that anyone asked", "villager"),
    ],
)
def test_a_claim_is_found_among_other_words_and_takes_nothing_from_them(text, story):
    assert written(alone(text)) == story


@pytest.mark.parametrize(
    ("text", "story"),
    [
        ("i was a werewolf but chip moved it", "werewolf"),
        ("fine. i started as the werewolf, so cog has it", "werewolf"),
        ("i was the robber but bolt gave me the wolf", "robber"),
        ("nice try dot. im the seer and you're a wolf", "seer, look D werewolf"),
        ("ha knew it. seer, checked dot, wolf", "seer, look D werewolf"),
    ],
)
def test_a_claim_is_heard_beside_what_it_says_to_or_of_another(text, story):
    assert written(alone(text)) == story


@pytest.mark.parametrize(
    "text",
    [
        "ha. seer, did you check dot?",
        "hm. robber took from dot i guess",
        "dot was a wolf but chip moved it",
    ],
)
def test_the_like_words_about_another_claim_nothing(text):
    assert not isinstance(alone(text), HeardClaim)


@pytest.mark.parametrize(
    ("text", "heard"),
    [
        ("dot pick someone", HeardQuestion("opinion", "D")),
        ("bolt. final answer", HeardRemark("intend", ("A",))),
        ("sounds good to me", HeardRemark("vouch")),
        ("fine i'll follow dot", HeardRemark("vouch", ("D",))),
        ("chip works for me", HeardQuestion("opinion", player="B")),
        ("chip, cog saw a wolf on you. explain", HeardQuestion("why", "B", of_their="self")),
        ("cog i literally just backed you up", HeardQuestion("opinion", "C", "Me")),
        ("chip, claiming last doesn't make me a liar", HeardRemark("deny", ("B",))),
        ("sorry chip, not your fault", None),
        ("cog and chip, who did you swap?", HeardQuestion("whom", "C", also_to="B")),
        ("what did you see, dot and cog?", HeardQuestion("saw", "D", also_to="C")),
        ("cog and chip, you're lying", HeardRemark("accuse", ("C", "B"))),
    ],
)
def test_a_short_turn_in_an_argument(text, heard):
    assert alone(text) == heard


@pytest.mark.parametrize(
    ("standing", "text", "story"),
    [
        (
            None,
            "ok confession time, i was the wolf. lone wolf, saw the seer in the middle",
            "werewolf, meet, look some_center seer",
        ),
        (None, "fine, im not the seer, im a werewolf, happy?", "werewolf"),
        (
            Story.of("robber", [Detail("take", ("D",))]),
            "and it was the seer",
            "robber, take D seer",
        ),
        (
            Story.of("werewolf", [Detail("meet", (), "wolves")]),
            "and i peeked at center 2, it was the seer",
            "werewolf, meet, look c2 seer",
        ),
        (
            Story.of("robber", [Detail("take", ("C",))]),
            "i got the troublemaker from cog so hes telling the truth",
            "robber, take C troublemaker",
        ),
        (
            Story(role="seer"),
            "middle had a wolf in 2 and troublemaker in 3",
            "seer, look c2 werewolf, look c3 troublemaker",
        ),
    ],
)
def test_a_story_may_have_a_preface_or_come_in_parts(standing, text, story):
    assert written(alone(text, standing=standing)) == story


@pytest.mark.parametrize(
    "text",
    [
        "i was the seer lol jk",
        "dot said, im the seer",
        "if i was the wolf id say so",
        "i changed my story because i was scared, not because im a wolf",
    ],
)
def test_an_argument_does_not_replace_a_story(text):
    assert not isinstance(alone(text, standing=Story(role="villager")), HeardClaim | Correction)


@pytest.mark.parametrize(
    "standing",
    [None, Story(role="villager"), Story.of("robber", [Detail("take", ("D",), "mason")])],
)
@pytest.mark.parametrize(
    "text",
    [
        "i got the seer from cog",
        "i got the werewolf from cog",
        "i got the seer from the middle",
        "it was a werewolf",
        "that was the seer",
    ],
)
def test_a_card_that_is_spoken_of_is_not_the_one_that_was_dealt(text, standing):
    assert not isinstance(alone(text, standing=standing), HeardClaim | Correction)


def test_each_sentence_may_have_its_own_point():
    parts = (HeardRemark("accuse", ("B",)), HeardQuestion("whom", "D"))
    assert alone("chip is lying. dot who did you swap?") == Several(parts)


@pytest.mark.parametrize(
    ("text", "heard"),
    [
        (
            "cog I can't be lying, chip literally robbed my villager card",
            HeardQuestion("opinion", "C", "Me"),
        ),
        ("cog and me are both clean, pretty sure bolt is bluffing", HeardRemark("accuse", ("A",))),
        ("dot so you turned cog into a wolf??", HeardQuestion("did", "D")),
        ("chip you made bolt a wolf?", HeardQuestion("did", "B")),
        ("dot whose mark did you check?", HeardQuestion("saw", "D")),
        ("dot what mark did bolt have", HeardQuestion("saw", "D", "A")),
        (
            "one of us is lying and it ain't me. bolt, who do you believe?",
            HeardQuestion("opinion", "A"),
        ),
        ("it's not me. cog, who do you suspect?", HeardQuestion("opinion", "C")),
        ("bolt are you sitting next to me?", HeardQuestion("seats", "A", "Me")),
        ("chip am i your neighbour", HeardQuestion("seats", "B", "Me")),
        ("dot is bolt sitting next to you?", HeardQuestion("seats", "D", "A")),
        ("ok im lost. who do you trust?", HeardQuestion("trusted")),
        ("alright enough talk, who do you all trust?", HeardQuestion("trusted")),
        ("cog why me and dot tho", HeardQuestion("why", "C", of_their="deed")),
        ("cog did u rob before or after my swap", HeardQuestion("deck", "C")),
        ("dot left or right?", HeardQuestion("did", "D")),
        ("yes but he got SWAPPED. bolt tell him", HeardQuestion("did", "A")),
        ("which of u two seers is fake", HeardQuestion("opinion", role="seer")),
        ("bolt has a point, too many villagers", HeardRemark("vouch", ("A",))),
        ("jk about chip, he's fine", HeardRemark("vouch", ("B",))),
        ("theres no swap, he made it up. vote cog", HeardRemark("intend", ("C",))),
        ("gg bolt, you lucky dog", None),
        ("gg cog, you got lucky", None),
    ],
)
def test_the_point_of_a_line_is_not_lost_to_its_other_words(text, heard):
    assert alone(text) == heard


@pytest.mark.parametrize(
    ("text", "story"),
    [
        (
            "nice try chip, I'm the seer and the troublemaker card is sitting in the middle",
            "seer, look some_center troublemaker",
        ),
        ("priest here, I blessed myself and bolt", "priest, mark A"),
        ("no wait im the troublemaker...", "troublemaker"),
        ("scratch that i was the seer", "seer"),
    ],
)
def test_a_new_story_replaces_the_standing_one(text, story):
    assert written(alone(text, standing=Story(role="villager"))) == story


@pytest.mark.parametrize(
    "text", ["you wish i was the wolf", "in your dreams im the wolf", "im the seer no wait"]
)
def test_a_role_that_is_scoffed_at_or_taken_back_is_not_claimed(text):
    assert not isinstance(alone(text, standing=Story(role="villager")), HeardClaim | Correction)


@pytest.mark.parametrize(
    ("text", "remark"),
    [
        (
            "plain villager here. so if bolt was the wolf then cog is the wolf now right?",
            HeardQuestion("opinion", player="C"),
        ),
        (
            "im a villager. so bolt is the robber now right?",
            HeardRemark("holds", ("A",), "robber"),
        ),
        (
            "chip and I are both villagers, I think dot is faking seer",
            HeardRemark("accuse", ("D",)),
        ),
        ("bolt and I are villagers, chip is faking robber", HeardRemark("accuse", ("B",))),
        ("villager. happy?", None),
    ],
)
def test_what_follows_a_claim_is_heard_too(text, remark):
    assert alone(text) == HeardClaim(Story(role="villager"), remark)


@pytest.mark.parametrize(
    ("text", "heard"),
    [
        ("ok so if theres no wolves we all vote in a circle so nobody dies", "circle"),
        ("hmm but if one of the villagers is fake we lose. cog who are you voting", "vote C"),
        ("ya good point bolt, cog could be a wolf that got swapped. im down for chip", "intend B"),
        ("whoa why me?? nobody else claimed seer", "why Me"),
        (
            "cog saw tm in the middle so dot never swapped, dots a wolf",
            "accuse D werewolf",
        ),
        ("im going chip. bolt vote with me", "intend B"),
        ("no i said CHIP not bolt", "accuse B"),
        ("oh sure, im the wolf, thats why i pointed it out, genius", "deny werewolf"),
        ("tanner in the middle, good. i believe chip, lets kill bolt", "intend A"),
        ("cog has to be the real seer i think. bolt and chip both lied about him", "accuse A B"),
        ("i never got tapped so cog isnt the thing", "accuse C"),
        ("I think the werewolf card is with Bolt now after all", "holds A werewolf"),
        ("we dont need a split, just pile on dot", "intend D"),
        ("so if cog is telling the truth dot has my seer card now and im the robber", "now Me"),
        ("if i was a wolf how would i know robber is in the middle? no one claimed robber", "deny"),
        ("cog, the robber only swaps once. dot has the wolf not bolt", "holds D werewolf"),
    ],
)
def test_a_line_that_gives_its_reasons_is_heard_by_its_point(text, heard):
    assert written(alone(text, standing=Story(role="villager"))) == heard


@pytest.mark.parametrize("standing", [None, Story(role="villager")])
@pytest.mark.parametrize(
    "text",
    [
        "masons, you two with me on dot?",
        "alright tm, which pair",
        "seer, repeat the center cards for me, im filling in the grid",
    ],
)
def test_to_call_a_player_by_their_role_claims_nothing(text, standing):
    assert isinstance(alone(text, standing=standing), HeardQuestion | HeardRemark)


@pytest.mark.parametrize(
    ("text", "not_meant"),
    [
        ("I don't think Bolt has the werewolf card now", ("holds", "accuse")),
        ("Bolt says that I am the werewolf now", ("holds", "accuse", "werewolf")),
        ("Bolt is not the robber now, that is for sure", ("holds",)),
        ("Whatever you do, do not vote for Bolt today", ("intend", "accuse")),
        ("I really don't think that we should vote for Bolt today", ("intend", "accuse")),
        ("There is no way I trust Bolt after that story", ("vouch",)),
        ("I never said that Bolt is the wolf, did I", ("accuse",)),
        ("I trust Bolt and Chip is lying about the swap", ("vouch A B", "accuse A", "vouch B")),
        ("I'm not the Seer anymore", ("withdrawn",)),
        ("If that is true, then I'm not the seer", ("withdrawn",)),
    ],
)
def test_what_is_denied_or_reported_is_not_taken_as_said(text, not_meant):
    assert not written(alone(text, standing=Story(role="seer"))).startswith(not_meant)


def test_a_line_with_many_names_accuses_none_by_mistake_and_reaches_whoever_is_asked():
    table = scene(names=(*NAMES, "🤖 Gizmo"), deck=DECK)
    blame = hear("Bolt is the wolf, and Chip, Cog, Dot and Gizmo are all fine", table)
    assert not isinstance(blame, HeardRemark) or blame.players == ("A",)
    assert hear("Bolt, what do you think about Chip, Cog, Dot and Gizmo?", table).to == "A"


def test_an_accusation_is_not_lost_to_a_vote_for_another():
    parts = (HeardRemark("accuse", ("B",), "werewolf"), HeardRemark("intend", ("A",)))
    assert alone("Chip is a wolf. Let's vote Bolt.") == Several(parts)


def test_a_question_to_you_all_is_for_nobody_in_particular():
    assert not alone("who are you all voting for").says_you
    assert alone("who are you voting for").says_you


def test_a_first_claim_that_cannot_be_read_is_asked_about():
    heard = alone("you two can stop fighting, neither of you is seer, i am")
    assert isinstance(heard, Unclear)
    assert heard.candidates == (Story(role="seer"),)


def test_a_wolf_in_a_deck_with_no_plain_one_may_be_any_of_the_others():
    deck = NEWEST.from_keys("SRTVVV mystic_wolf dream_wolf")
    heard = hear("im the seer, looked at bolt and it was a wolf", scene(names=NAMES, deck=deck))
    assert isinstance(heard, Unclear)
    assert {story.faces for story in heard.candidates} == {("mystic_wolf",), ("dream_wolf",)}


@pytest.mark.parametrize(
    "text",
    [
        "marksman. chip really is a villager and dots mark was clarity",
        "marksman here. chip is a villager and dot has clarity",
        "im marksman, saw chip as villager and dot had clarity",
    ],
)
def test_a_card_and_a_mark_may_be_told_in_one_breath(text):
    heard = hear(text, scene(names=NAMES, deck=(*DECK, "marksman")))
    told = (Detail("look", ("B",), "villager"), Detail("see_mark", ("D",), "clarity"))
    assert heard == HeardClaim(Story.of("marksman", told))


@pytest.mark.parametrize(
    ("text", "heard"),
    [
        ("hm ok but bolt spoke last so i think bolt is the fake, lets vote bolt", "intend A"),
        ("hm ok but bolt spoke last so i think he is the fake, lets vote bolt", "accuse A"),
        ("hmm but if one of the villagers is fake we lose. cog who are you voting", "vote C"),
        ("haha good one bolt, anyone want pizza after this", "-"),
    ],
)
def test_the_only_player_in_a_group_is_overheard_as_well_where_a_computer_is_named(text, heard):
    assert written(alone(text, overheard=True)) == heard


def test_a_deed_that_is_spoken_of_does_not_change_its_doer_into_another_role():
    standing = Story.of("troublemaker", [Detail("swap", ("A", "D"))])
    heard = alone("dot i swapped two villagers so that changes nothing for you", standing=standing)
    assert not isinstance(heard, HeardClaim | Correction)
