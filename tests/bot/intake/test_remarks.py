"""Remarks in plain words. The samples are model-written."""

import pytest

from bot.intake.reader.remarks import read_remark
from engine.game.view import view
from engine.rulesets import NEWEST
from engine.stories.telling import Lineup
from tests.games import NAMES, Table

LABELS = {"p1": "Ana", "p2": "🤖 Bolt", "p3": "🤖 Chip"}
_table = Table(NAMES[:3], NEWEST.from_keys("WWSRTV"))
_table.deal()
LINEUP = Lineup.of(view(_table.state))

# Each is Ana's reply to a line of Chip's.
READ = {
    ("accuse", "p2"): {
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
    ("accuse", "p3"): {
        "en": "you're lying|liar!|That's a lie|you are a wolf|I don't trust you",
        "de": "du lügst|du bist ein Werwolf",
        "es": "mientes|eres el lobo",
        "pt_BR": "você está mentindo|mentira",
        "ru": "ты врёшь|ты оборотень",
        "id": "kamu bohong",
        "fa": "دروغ میگی",
        "zh_Hans": "你在撒谎|你是狼人",
    },
    ("vouch", "p2"): {"en": "I trust Bolt|Bolt is telling the truth", "ru": "верю Bolt"},
    ("intend", "p2"): {
        "en": "I'm voting for Bolt|vote bolt|Bolt is lying, vote Bolt",
        "de": "ich stimme für Bolt",
        "es": "voto a Bolt",
        "zh_Hans": "我投Bolt",
    },
    ("ask", "p2"): {"en": "Bolt?|Bolt, what were you?|who are you bolt"},
    ("ask", "p3"): {"en": "what did you see?|are you a wolf?"},
    ("deny", "p3"): {"en": "I'm not a wolf|not me|I am not lying"},
    None: {
        "en": "Bolt is not lying|Bolt is not a wolf|is Bolt a wolf?|I'm a wolf|wolf|I lied"
        "|Bolt says Chip is lying|if Bolt is lying|Bolt is lying jk|Bolt is the Seer|I'm lying"
        "|Bolt and Chip are wolves|I'm a wolf with Bolt|don't vote Bolt|Bolt was a wolf"
        "|did you rob Bolt?|you trust Bolt|Bolt is lying. I trust Chip|Ana is lying|Bolt"
        "|I'm not the Seer|Bolt trusts me|Bolt, I'm a wolf|I saw Bolt, a wolf",
        "de": "Bolt lügt nicht|ich bin ein Werwolf|ich glaube Bolt ist die Seherin",
        "es": "Bolt no miente|soy el lobo",
        "pt_BR": "Bolt não está mentindo|sou lobisomem",
        "ru": "Bolt не врёт|я оборотень",
        "id": "Bolt tidak bohong|aku serigala",
        "fa": "Bolt دروغ نمیگه|من گرگینه هستم",
        "zh_Hans": "Bolt没有撒谎|我是狼人|Bolt不是狼人",
    },
}


@pytest.mark.parametrize("meant", READ, ids=str)
def test_a_remark_is_read_only_where_it_is_plain(meant):
    def read(text, language):
        heard = read_remark(text, "p1", LABELS, LINEUP, language, you="p3")
        return heard and heard[:2]

    texts = [(text, language) for language, some in READ[meant].items() for text in some.split("|")]
    assert {each: read(*each) for each in texts if read(*each) != meant} == {}
