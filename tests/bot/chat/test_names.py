import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.delivery.popups import paged
from bot.intake.labels import new_label
from bot.intake.typed import folded
from bot.locales import words
from bot.playground.actors import buttons_for
from bot.screens.markup import utf16_length
from tests.strategies import any_text

ENGLISH = words("en")


def labels(*names):
    seated = []
    for name in names:
        seated.append(new_label(ENGLISH, name, seated))
    return seated


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (["Ana", "ana", "Аna", "Ana 2"], ["Ana", "ana 2", "Аna 3", "Ana 2 2"]),
        (["\u3164", "\u200b\u2800", "\u0301", "-"], ["Player", "Player 2", "Player 3", "Player 4"]),
        (["<3", "Mary  Jane", "\u202eevil", "a\nb\x01"], ["<3", "Mary Jane", "evil", "a b"]),
        (["Seer", "skip", "Center 1", "c2", "3"], ["~Seer", "~skip", "~Center 1", "~c2", "~3"]),
        (
            ["✅ Ready", "🤖 Bolt", "Center", "Center"],
            ["~✅ Ready", "~🤖 Bolt", "Center", "Center 5"],
        ),
        (["😀" * 64, "👩‍👩‍👧" * 9], ["😀" * 11 + "…", "👩‍👩‍👧" * 2 + "…"]),
    ],
)
def test_a_label_changes_only_as_far_as_it_takes(names, expected):
    assert labels(*names) == expected


@given(st.lists(any_text(max_size=64) | st.sampled_from(["Ana", "1", "Seer"]), max_size=10))
def test_any_names_give_labels_that_are_short_typeable_and_all_different(names):
    keys = [folded(label) for label in labels(*names)]
    assert all(keys)
    assert len(set(keys)) == len(names)
    assert all(utf16_length(label) <= 32 for label in labels(*names))


@given(st.text(st.sampled_from("ab 😀\n\u2068\u2069\u0301"), min_size=150, max_size=900))
def test_a_long_popup_is_paged_and_nothing_is_cut(text):
    pages = paged(ENGLISH, text)
    assert all(utf16_length(page) <= 200 for page in pages)
    bodies = [page.rpartition("\n(")[0] for page in pages] if pages != [text] else pages
    assert "".join("".join(bodies).split()) == "".join(text.split())


async def test_awkward_names_play_a_whole_game_and_can_be_typed(running):
    names = [
        "\u3164",
        "Ana",
        "Ana",
        "😀" * 64,
        "سارا",
        "<3",
        "Werewolf",
        "Skip",
        "a&b</b>",
        "\u202eXY",
    ]
    people = [running.telegram.user(name) for name in names]
    party = await running.lobby(people)
    vote = await party.play_day()
    shown = [button.text for button in buttons_for(vote, "vote")]
    assert len(set(shown)) == 10
    assert {"Player", "Ana", "Ana 2", "سارا", "<3", "~Werewolf", "~Skip", "a&b</b>", "XY"} < set(
        shown
    )
    assert "\u2068سارا\u2069" in vote.text
    private = running.telegram.private(people[1])
    for label in set(shown) - {"Ana"}:
        reply = await running.reply_to(people[1], f"/wvote {label}", private, buttons=False)
        assert reply.text.replace("\u2068", "").startswith(f"You voted for {label}")
    result = await party.play_vote(vote)
    assert all(label in result.text for label in shown)


def test_a_page_of_a_pop_up_ends_with_a_sentence():
    pages = paged(words("en"), "This sentence has a good many words in it, all told. " * 8)
    assert [page.splitlines()[0][-5:] for page in pages] == ["told."] * 3
