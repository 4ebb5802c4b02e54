import pytest
from hypothesis import given, settings

from bot.replay.drawing import fonts
from bot.replay.drawing.lettering import drawable, shaped
from tests.strategies import any_text

NAMES = ["Александра", "محمد", "پگاه", "李小龙", "さくら", "김민준", "שרה", "प्रिया"]
EMOJI = ["🦊", "👩🏽‍🚀", "🇧🇷"]


def glyph_names(text):
    return [glyph.font.glyph_to_string(glyph.id) for glyph in shaped(text).glyphs]


def is_drawn(text):
    line = shaped(text)
    return all(glyph.id for glyph in line.glyphs) and line.image(20, "black").getbbox()


@pytest.mark.parametrize("name", NAMES + EMOJI)
def test_names_are_drawn_in_their_own_script(noto, name):
    assert drawable(name) == name
    assert is_drawn(name)


@pytest.mark.parametrize("emoji", EMOJI)
def test_an_emoji_is_one_glyph_in_its_own_colors(noto, emoji):
    line = shaped(emoji)
    assert len(line.glyphs) == 1
    assert line.image(20, "black").convert("RGB").getbbox()


@pytest.mark.parametrize("name", [*NAMES, "José", "Łukasz"])
def test_without_fonts_names_are_spelled_in_ascii(no_fonts, name):
    assert drawable(name).isascii()
    assert is_drawn(name)


def test_without_fonts_fancy_letters_turn_plain_and_ornaments_are_left_out(no_fonts):
    assert drawable("𝓐𝓷𝓪 \U0001fbff🦊") == "Ana"


def test_arabic_is_joined_and_runs_from_right_to_left(noto):
    initial, medial, final = "\ufee3", "\ufea4", "\ufeaa"
    assert glyph_names("محد") == [*glyph_names(final), *glyph_names(medial), *glyph_names(initial)]


@pytest.mark.parametrize(
    ("text", "from_the_left"),
    [
        ("\u2068שר Al 12\u2069", ["Al 12 ", "ר", "ש"]),
        ("שר 3.5", ["3.5 ", "ר", "ש"]),
        ("Al שר!", ["Al ", "ר", "ש", "!"]),
        ("ש (ר)", ["(", "ר", ") ", "ש"]),
        ("ש 👩🏽‍🚀", ["👩🏽‍🚀", " ", "ש"]),
    ],
)
def test_each_part_of_a_name_runs_in_its_own_direction(noto, text, from_the_left):
    expected = [name for part in from_the_left for name in glyph_names(f"|{part}|")[1:-1]]
    assert glyph_names(text) == expected


@settings(max_examples=25)
@given(any_text(max_size=120))
def test_any_text_is_cut_to_its_room(text):
    line = shaped(text, most=8)
    assert line.width <= 8
    assert line.image(8, "black").width <= 9 * 8


def test_a_broken_font_is_passed_over_and_what_is_missing_is_named(noto, fonts_in, tmp_path):
    (tmp_path / "broken.ttf").write_bytes(b"not a font")
    (tmp_path / "dangling.ttf").symlink_to(tmp_path / "gone")
    (tmp_path / "sound.ttc").write_bytes(fonts.font_for("🐺").face.blob.data)
    fonts_in(tmp_path)
    assert drawable("Иван 🐺") == "Ivan 🐺"
    assert fonts.missing_packages() == ["fonts-noto-core", "fonts-noto-cjk"]


def test_doctor_names_the_fonts_to_install_as_a_note(no_fonts, command_line):
    note = next(line for line in command_line("doctor").out.splitlines() if b"Noto" in line)
    assert note.startswith(b"note")
    assert b"apt install fonts-noto-core fonts-noto-cjk fonts-noto-color-emoji" in note
