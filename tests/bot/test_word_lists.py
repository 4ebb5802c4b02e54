"""A language's word list and examples, as a translator's editor and keyboard write them."""

import pytest

from bot.locales import vocabulary
from bot.locales.vocabulary import examples, in_every_language

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16"]


@pytest.fixture
def word_list(tmp_path, monkeypatch):
    monkeypatch.setattr(vocabulary, "FOLDER", tmp_path)
    return tmp_path / "nl.toml"


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("comma", [", ", "，", "、", "، "])
def test_a_word_list_is_the_same_from_any_editor_and_keyboard(word_list, encoding, comma):
    word_list.write_text(f'[words]\r\none = "één{comma}eentje"\r\n', encoding)
    assert list(in_every_language("one")) == ["één", "eentje"]


def test_a_comma_among_alternatives_is_a_word(word_list):
    word_list.write_text('[words]\npause = "、|;|،"', "utf-8")
    assert list(in_every_language("pause")) == ["、|;|،"]


def test_a_word_list_that_is_just_begun_harms_no_other_language(word_list):
    word_list.write_text('[roles]\nseer = "ziener"', "utf-8")
    assert list(in_every_language("and")) == []


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"[words]\none = een", "line 2"),
        (b'[words]\none = ["een"]', 'expected one = "'),
        (b'one = "een"', r"under a \[section]"),
        ('[words]\none = "één"'.encode("cp1252"), "UTF-8"),
    ],
)
def test_a_bad_word_list_is_named_with_the_cause(word_list, content, cause):
    word_list.write_bytes(content)
    with pytest.raises(ValueError, match=rf"nl\.toml.*{cause}"):
        list(in_every_language("one"))


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_spaces_around_examples_and_headings_do_not_count(tmp_path, encoding):
    file = tmp_path / "nl.txt"
    file.write_text("# Talk\r\n[claim] \r\n  ziener \r\n \r\n # Note\r\n [ idle ]\r\nhé", encoding)
    assert examples(file) == {"claim": ["ziener"], "idle": ["hé"]}


def test_an_example_above_every_heading_is_named_by_its_line(tmp_path):
    file = tmp_path / "nl.txt"
    file.write_text("\nziener\n[claim]", "utf-8")
    with pytest.raises(ValueError, match=r"nl\.txt, line 2: .* \[heading]"):
        examples(file)
