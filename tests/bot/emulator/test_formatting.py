from html import escape

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from telegram.error import BadRequest

from bot.emulator.formatting import parse_text
from bot.emulator.wire import ApiError
from tests.strategies import any_text


async def test_entities_are_measured_in_utf16_after_trimming(bot, group, ana):
    html = (
        f'\n 🐺 <a href="tg://user?id={ana.id}">A<b>🐺</b></a> <a href="tg://user?id=9">gone</a>'
        '<blockquote expandable>seed</blockquote><tg-time unix="1790000000" format="r">soon'
        "</tg-time><i></i>\n"
    )
    sent = await bot.send_message(group.id, html, parse_mode="HTML")
    assert sent.text == "🐺 A🐺 goneseedsoon"
    assert [(each.type, each.offset, sent.parse_entity(each)) for each in sent.entities] == [
        ("text_mention", 3, "A🐺"),
        ("bold", 4, "🐺"),
        ("expandable_blockquote", 11, "seed"),
        ("date_time", 15, "soon"),
    ]
    assert sent.entities[0].user.id == ana.id
    assert group.messages[-1].html == html


async def test_an_entity_keeps_its_words_when_characters_before_it_are_removed(bot, group):
    sent = await bot.send_message(group.id, "a\r\u202e <b>b\rc</b> d", parse_mode="HTML")
    assert sent.text_html == "a <b>bc</b> d"


async def test_text_is_cleaned_and_only_four_named_references_are_known(bot, group):
    html = "a\tb\r\n\u202e\u2066c\u2069 &lt;&#51;&#x41; &nbsp; & >"
    sent = await bot.send_message(group.id, html, parse_mode="HTML")
    assert sent.text == "a b\n\u2066c\u2069 <3A &nbsp; & >"


@pytest.mark.parametrize(
    ("html", "reason"),
    [
        ("<x>a</x>", 'Unsupported start tag "x" at byte offset 0'),
        ("é <3 you", 'Unsupported start tag "3" at byte offset 3'),
        ("<b>a", 'Can\'t find end tag corresponding to start tag "b"'),
        ("a</b>", "Unexpected end tag at byte offset 1"),
        ("<b>a</i>", 'Unmatched end tag at byte offset 4, expected "</b>", found "</i>"'),
        ("a <", "Unclosed start tag at byte offset 2"),
        ("<span>a</span>", 'Tag "span" must have class "tg-spoiler" at byte offset 0'),
        ('<tg-time unix="1" format="rt">a</tg-time>', "Invalid date format used"),
    ],
)
async def test_bad_html_is_rejected_in_telegrams_words(telegram, bot, group, html, reason):
    with pytest.raises(BadRequest):
        await bot.send_message(group.id, html, parse_mode="HTML")
    assert telegram.rejected[0].description == f"Bad Request: can't parse entities: {reason}"
    assert group.messages == []


def countdown(words):
    return f'<tg-time unix="1790000000" format="r">{words}</tg-time>'


async def test_a_time_is_short_and_nested_in_nothing_but_a_quote(bot, group):
    await bot.send_message(group.id, f"<blockquote>{countdown('a' * 31)}</blockquote>", "HTML")
    assert group.messages[0].times == [1790000000]
    for html in (countdown("🐺" * 16), countdown("<b>a</b>"), f"<b>in {countdown('a')}</b>"):
        with pytest.raises(BadRequest, match="tg-time"):
            await bot.send_message(group.id, html, "HTML")


@given(any_text())
def test_escaped_text_reads_the_same_as_plain_text(text):
    assert parse_text(escape(text), "HTML", {}) == parse_text(text, "", {})


PIECES = [
    "<b>",
    "</b>",
    "<a href=",
    '"',
    "<",
    ">",
    "</>",
    "&#",
    "55357;",
    "&",
    " ",
    "\r",
    "🐺",
    "a",
]


@settings(max_examples=300)
@given(st.lists(st.sampled_from([*PIECES, "<i> 🐺 </i>"])).map("".join))
def test_any_html_is_refused_or_has_its_entities_inside_its_text(html):
    try:
        text, entities = parse_text(html, "HTML", {})
    except ApiError:
        return
    units = len(text.encode("utf-16-le")) // 2
    assert all(0 <= each["offset"] < each["offset"] + each["length"] <= units for each in entities)
