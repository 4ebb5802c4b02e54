"""The emulator's HTML parser against Telegram's own."""

from random import Random

import pytest

from tests.telegram_parser import assert_telegram_accepts, by_emulator, by_telegram

START_TAGS = [
    *("b", "STRONG", "i", "em", "u", "ins", "s", "strike", "del", "b class='x'", "i x", "u x = y "),
    *("code", 'code class="language-py"', "pre", "tg-spoiler", 'span class="tg-spoiler"'),
    *("blockquote", "blockquote expandable", 'blockquote expandable=""', "blockquote EXPANDABLE"),
    *('a href="tg://user?id=5000000001"', "a href='https://t.me/x?a=1&amp;b'", 'a href="nowhere"'),
    *("a href=example.org", 'tg-emoji emoji-id="7"', "tg-time", "tg-time unix=0"),
    *('tg-time unix="1790000000" format="r"', "tg-time unix=1790000000 format=wDT"),
    *('tg-time unix="1790000000.5" format="TdDW"', 'tg-time unix="1790000001234"'),
]
WORDS = [
    *("Ana", " ", "\n", "\r\n", "\t", "🐺", "é", "گرگ", "\u2068", "\u202e", ">", '"', "'", "&"),
    *("&lt;", "&gt", "&amp;", "&ampx", "&quot;", "&nbsp;", "&LT;", "&#39;", "&#x1F43A;", "&#X41"),
    *("&#0;", "&#1114111;", "&#0000065;", "&#00000065;", "&#;", "&#x;"),
]
DAMAGE = [
    *("<", "</", ">", "</>", "</b>", "<b>", "<br>", "<b/>", "<span>", "< b>", "</b x>", "&#55357;"),
    *("<b ", "<b x", "<b x=", "<b =", "<b x=$>", "<b x='", "<b x=y", "<tg-emoji>x</>"),
    *("<tg-time format=rt>x</>", "<b>x</b y>"),
]


def well_formed(chance, depth=0):
    parts = []
    for _ in range(chance.randrange(4)):
        if depth < 3 and chance.random() < 0.6:
            tag = chance.choice(START_TAGS)
            end = chance.choice([tag.split()[0], tag.split()[0].upper() + " ", ""])
            parts.append(f"<{tag}>{well_formed(chance, depth + 1)}</{end}>")
        else:
            parts.extend(chance.choices(WORDS, k=2))
    return "".join(parts)


def damaged(chance):
    before, after = well_formed(chance), well_formed(chance) * chance.randrange(2)
    return before + chance.choice(DAMAGE) + after


def test_well_formed_html_gives_the_same_text_and_entities():
    chance = Random(1)
    corpus = [well_formed(chance) for _ in range(1500)]
    pre, code = "<pre>{}</pre>", '<code class="language-py">{}</code>'
    corpus += [pre.format(code.format("x")), code.format(pre.format("x"))]
    assert_telegram_accepts(corpus)


def test_damaged_html_is_refused_in_the_same_words():
    chance = Random(2)
    refusals = set()
    for html in (damaged(chance) for _ in range(1500)):
        parsed = by_telegram(html)
        assert by_emulator(html) == parsed, html
        if isinstance(parsed, str):
            refusals.add(" ".join(parsed.split()[:3]))
    assert len(refusals) == 12


def test_the_check_of_texts_fails_on_one_that_telegram_refuses():
    with pytest.raises(AssertionError, match="Unsupported start tag"):
        assert_telegram_accepts(["<b>fine</b>", "I <3 you"])
