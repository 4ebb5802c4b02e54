"""Remarks, questions and idle talk. The samples are model-written."""

from pathlib import Path

import pytest

from bot.intake.reader import classifier, hear
from bot.intake.reader.heard import HeardClaim, HeardQuestion, HeardRemark
from bot.intake.reader.train import exercises_alone, exercises_of_names, is_stale, lessons
from bot.locales import LANGUAGES
from bot.locales.vocabulary import FOLDER, examples
from engine.game.claims import Story
from engine.game.statements import Grounds
from tests.bot.intake.tables import NAMES, scene, written

# Each is a reply to a line of Chip's. Bolt is D, and Chip is E.
READ = {
    ("accuse", "D"): {
        "en": "Bolt is lying|bolt is a wolf|I think Bolt is the werewolf|you're lying, Bolt"
        "|Bolt, you liar|I don't believe Bolt|I accuse Bolt|bolt sus|Bolt's a wolf",
        "de": "Bolt lügt|Bolt ist ein Werwolf|ich glaube Bolt nicht|ich verdächtige Bolt",
        "es": "Bolt miente|Bolt es el lobo|no le creo a Bolt|acuso a Bolt",
        "pt_BR": "Bolt está mentindo|o Bolt é lobisomem|não confio no Bolt",
        "ru": "Bolt врёт|Bolt оборотень|я не верю Bolt",
        "id": "Bolt bohong|Bolt itu serigala|aku curiga sama Bolt",
        "fa": "Bolt دروغ میگه|Bolt مشکوکه|Bolt گرگینه است",
        "zh_Hans": "Bolt在撒谎|Bolt是狼人|我怀疑Bolt",
    },
    ("accuse", "E"): {
        "en": "you're lying|liar!|That's a lie|you are a wolf|I don't trust you",
        "de": "du lügst|du bist ein Werwolf",
        "es": "mientes|eres el lobo",
        "pt_BR": "você está mentindo|mentira",
        "ru": "ты врёшь|ты оборотень",
        "id": "kamu bohong",
        "fa": "دروغ میگی",
        "zh_Hans": "你在撒谎|你是狼人",
    },
    ("vouch", "D"): {
        "en": "I trust Bolt|Bolt is telling the truth|Bolt is not lying|Bolt is not a wolf",
        "de": "Bolt lügt nicht",
        "es": "Bolt no miente",
        "pt_BR": "Bolt não está mentindo",
        "ru": "верю Bolt|Bolt не врёт",
        "id": "Bolt tidak bohong",
        "fa": "Bolt دروغ نمیگه",
        "zh_Hans": "Bolt没有撒谎|Bolt不是狼人",
    },
    ("intend", "D"): {
        "en": "I'm voting for Bolt|vote bolt|Bolt is lying, vote Bolt",
        "de": "ich stimme für Bolt",
        "es": "voto a Bolt",
        "zh_Hans": "我投Bolt",
    },
    ("dealt", "D"): {"en": "Bolt?|Bolt, what were you?|who are you bolt"},
    ("saw", "E"): {"en": "what did you see?"},
    ("are_you", "E"): {"en": "are you a wolf?"},
    ("deny", "E"): {"en": "I'm not a wolf|not me|I am not lying"},
    ("-",): {
        "en": "Bolt says Chip is lying|if Bolt is lying|Bolt is lying jk|Bolt is the Seer|I'm lying"
        "|you trust Bolt|Zoe is lying|Bolt|I'm not the Seer|Bolt trusts me|lol",
        "de": "ich glaube Bolt ist die Seherin",
    },
}


@pytest.mark.parametrize("meant", READ, ids=str)
def test_a_remark_is_read_only_where_it_is_plain(meant):
    def read(text, language):
        return written(hear(text, scene(language, (*NAMES, "🤖 Chip"), you="E")))

    texts = [(text, language) for language, some in READ[meant].items() for text in some.split("|")]
    assert {each: read(*each) for each in texts if (*read(*each).split()[:2],) != meant} == {}


@pytest.mark.parametrize(
    ("text", "heard"),
    [
        ("why me?", HeardQuestion("why", player="Me")),
        ("who's the seer?", HeardQuestion("who_is", role="seer")),
        ("bolt did you rob me", HeardQuestion("whom", to="D", player="Me")),
        ("Is Cy a wolf?", HeardQuestion("opinion", player="C", role="werewolf")),
        ("was my card moved?", HeardQuestion("moved", player="Me")),
        ("what does the tanner do?", HeardQuestion("rule", role="tanner")),
        ("Bolt and Cy are wolves", HeardRemark("accuse", ("D", "C"), "werewolf")),
        ("Cy is a 🐺", HeardRemark("accuse", ("C",), "werewolf")),
        (
            "Ben is lying, he changed his story",
            HeardRemark("accuse", ("B",), "", Grounds(kind="changed_story")),
        ),
        (
            "Ana swapped Ben so Ben is the wolf",
            HeardRemark("accuse", ("B",), "werewolf", Grounds(kind="got_card", player="A")),
        ),
        ("so Ana is the robber now", HeardRemark("holds", ("A",), "robber")),
        ("let's tie Ana and Bolt", HeardRemark("tie", ("A", "D"))),
        ("no wolves, let's vote in a circle", HeardRemark("circle")),
        ("ready to vote", HeardRemark("ready")),
        (
            "Villager. Cy is lying",
            HeardClaim(Story(role="villager"), HeardRemark("accuse", ("C",))),
        ),
    ],
)
def test_whom_and_what_a_line_is_about(text, heard):
    assert hear(text, scene()) == heard


def test_talk_that_is_not_among_the_examples():
    """The reader's thresholds are set on this sample, so it says nothing of other talk."""
    file = Path(__file__).parent / "talk" / "held_out.txt"
    lines = [line.split(" => ") for line in file.read_text("utf-8").splitlines()]
    idle = [hear(text, scene()) for text, meant in lines if meant == "-"]
    right = [written(hear(text, scene())) == meant for text, meant in lines if meant != "-"]
    assert not [heard for heard in idle if isinstance(heard, HeardClaim)]
    assert len(list(filter(None, idle))) <= len(idle) / 20
    assert right.count(True) >= 0.9 * len(right)


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_language_has_examples_of_every_kind(language):
    assert examples(FOLDER / f"{language}.txt").keys() == examples(FOLDER / "en.txt").keys()


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_weights_are_those_of_todays_examples(language):
    assert not is_stale(language, lessons(language)), "run `make train`"


def test_so_are_those_for_talk_to_the_computers():
    assert not is_stale(classifier.ALONE, exercises_alone()), "run `make train`"
    assert not is_stale(classifier.NAMES, exercises_of_names()), "run `make train`"
