from io import BytesIO
from itertools import pairwise

import pytest
from PIL import Image, ImageColor
from telegram.constants import FileSizeLimit

from bot import locales
from bot.locales import LANGUAGES, Words, words
from bot.replay import picture
from bot.replay.drawing.canvas import PIXELS_PER_POINT, WIDTH
from bot.replay.drawing.lettering import drawable, shaped
from bot.replay.layout import TALLY_HEIGHT, Layout
from bot.replay.legend import Legend
from bot.replay.palette import BLOOD, GOLD, INK, NIGHT, card_colors
from bot.replay.picture import draw
from bot.screens.role_words import ROLE_WORDS
from bot.screens.roster import COMPUTER_LABELS, role_name
from engine.game import commands as cmd
from engine.night.actions import Looked, only
from engine.roles.alien.expansion import ALIEN_BOX
from tests.bot.replay.tables import replayed, shifted, table_of, with_charms
from tests.games import NAMES, Table, random_game, random_table

CHEROKEE = "ᏣᎳᎩ"


def drawn(replay):
    return Image.open(BytesIO(draw(replay)), formats=["PNG"])


def has_color(image, x, y, color):
    pixel = image.getpixel((int(x * PIXELS_PER_POINT), int(y * PIXELS_PER_POINT)))
    return pixel == ImageColor.getrgb(color)


def renamed(replay, label):
    first, *others = replay.columns
    return replay._replace(columns=(first._replace(label=label), *others))


def speak(monkeypatch, tmp_path, language, seer):
    """Makes the picture's words come from a catalog that translates only the Seer."""
    (tmp_path / f"{language}.po").write_text(f'msgid "Seer"\nmsgstr "{seer}"\n', encoding="utf-8")
    with monkeypatch.context() as patch:
        patch.setattr(locales, "FOLDER", tmp_path)
        say = Words(language)
    monkeypatch.setattr(picture, "words", lambda tag: say if tag == language else words(tag))


@pytest.mark.parametrize("seed", range(6))
def test_each_line_is_the_card_that_lies_there_and_each_eye_is_on_a_card_that_was_seen(seed):
    table = random_game(seed)
    replay = replayed(table)
    check_the_eyes(check_the_lines(replay), replay, table.state.actions)


@pytest.mark.parametrize("players", [3, 11, 12, 14])
def test_three_to_fourteen_players_have_a_column_each_with_room_for_a_badge(players):
    replay = table_of(players)
    check_the_lines(replay)
    edges = [0, *sorted(Layout(replay).x.values()), WIDTH]
    assert min(right - left for left, right in pairwise(edges)) >= 20


@pytest.mark.parametrize("players", [3, 4, 5])
def test_the_names_of_computers_lie_flat_at_a_small_table(noto, players):
    replay = replayed(random_game(0, names=NAMES[:players]))
    for label in COMPUTER_LABELS:
        assert not Layout(renamed(replay, label)).sideways, label
    assert Layout(renamed(replay, "Maximilian Alexander")).sideways


def test_a_computer_still_has_its_mark_when_names_lie_flat(noto):
    replay = replayed(random_game(0, names=NAMES[:5]))._replace(turns=())
    assert draw(renamed(replay, "🤖 Chip")) != draw(renamed(replay, "Chip"))


def check_the_lines(replay):
    image, at, colors = drawn(replay), Layout(replay), card_colors(replay)
    assert len(set(colors.values())) == len(replay.columns)
    assert at.rows
    for row in at.rows:
        for place, origin in row.turn.cards.items():
            assert has_color(image, at.x[place], row.bottom + 1, colors[origin])
    return image


def check_the_eyes(image, replay, actions):
    at, colors = Layout(replay), card_colors(replay)
    eyes = [
        (column, row, y)
        for row in at.rows
        for y in (row.waking, row.after)
        for column in replay.columns
        if has_color(image, at.x[column.place], y, NIGHT)
        and all(has_color(image, at.x[column.place] + dx, y, INK) for dx in (-5, 5))
        and not has_color(image, at.x[column.place] + 7, y + 7, INK)  # That is a token's corner.
    ]
    seen = set()
    for column, row, y in eyes:
        x, on_the_line = at.x[column.place], row.top + 1 if y == row.waking else row.bottom + 1
        card = next(c for c in replay.columns if has_color(image, x, on_the_line, colors[c.place]))
        seen.add((row.turn.actor, column.place, card.dealt))
    assert seen == {(look.by, look.place, look.face) for look in only(Looked, actions)}


@pytest.mark.parametrize("language", ["en", "fa"])
@pytest.mark.parametrize("direction", ["left", "right"])
def test_cards_go_the_way_that_the_words_say(noto, direction, language):
    replay = shifted(5, direction, language)
    image, colors = drawn(replay), card_colors(replay)
    (row,) = Layout(replay).rows

    def x_of(card, y):
        return next(x / 2 for x in range(2 * WIDTH) if has_color(image, x / 2, y, colors[card]))

    went_left = [x_of(card, row.bottom + 1) < x_of(card, row.top + 1) for card in row.turn.ring]
    # The last card goes round to the far end.
    assert went_left == [direction == "left"] * 3 + [direction != "left"]


def test_tokens_of_any_kind_are_drawn_where_they_come_and_where_they_end(noto):
    replay = with_charms(table_of(4))
    image, at = drawn(replay), Layout(replay)

    def is_heart(place, y):
        assert has_color(image, at.x[place] + 8, y, INK)
        x, y = (round(side * PIXELS_PER_POINT) for side in (at.x[place], y))
        red, green, _ = image.crop((x - 9, y - 9, x + 9, y + 9)).resize((1, 1)).getpixel((0, 0))
        return red - green > 80

    given, swapped = at.rows
    at_dawn = at.tallies + TALLY_HEIGHT / 2
    assert [is_heart("p1", y) for y in (given.waking, swapped.waking, at_dawn)] == [0, 1, 1]
    assert [is_heart("p3", y) for y in (given.after, swapped.after, at_dawn)] == [1, 0, 0]


def test_the_dead_and_the_winners_are_marked_in_their_own_columns():
    replay = replayed(random_game(1, names=NAMES[:5]))
    columns = tuple(
        c._replace(dead=c.seat == 2, won=c.seat in (1, 4), votes=0, counts_as=c.final)
        for c in replay.columns
    )
    replay = replay._replace(columns=columns, turns=())
    image, at = drawn(replay), Layout(replay)

    def seats_marked(row, color):
        y = at.tallies + (row + 0.5) * TALLY_HEIGHT
        return [c.seat for c in columns if has_color(image, at.x[c.place] + 9, y, color)]

    assert seats_marked(0, BLOOD) == [2]
    assert seats_marked(1, GOLD) == [1, 4]


def test_a_very_long_night_is_within_telegrams_limits_for_a_photo():
    replay = table_of(14)
    move = next(turn for turn in replay.turns if turn.ring)
    png = draw(replay._replace(turns=(move,) * 25))
    width, height = Image.open(BytesIO(png)).size
    assert len(png) < FileSizeLimit.PHOTOSIZE_UPLOAD
    assert width + height <= 10_000
    assert height / width <= 20


def test_a_stopped_game_is_drawn_as_far_as_it_went():
    heights = []
    for table in (Table(), random_table(0)):
        table.send(cmd.Stop, player="p1")
        heights.append(drawn(replayed(table)).height)
    assert heights[0] < heights[1] < drawn(replayed(random_game(0))).height


def test_without_fonts_a_name_is_spelled_in_ascii_or_else_is_the_seats_number(no_fonts):
    replay = replayed(random_game(0, names=NAMES[:3]))
    assert draw(renamed(replay, "Иван")) == draw(renamed(replay, "Ivan")) != draw(replay)
    assert draw(renamed(replay, "🦊")) == draw(renamed(replay, "#1")) != draw(replay)


@pytest.mark.parametrize("fonts", ["noto", "no_fonts"])
@pytest.mark.parametrize("language", LANGUAGES)
def test_each_role_has_an_emblem_of_its_own(request, fonts, language):
    request.getfixturevalue(fonts)
    replay = replayed(random_game(0, names=NAMES[:3]))
    columns = [replay.columns[0]._replace(dealt=card) for card in ROLE_WORDS]
    legend = Legend(replay._replace(columns=columns, turns=()), words(language), top=0)
    inks = {shaped(emblem).image(20, "black").tobytes() for emblem in legend.emblems.values()}
    assert len(inks) == len(ROLE_WORDS)
    assert all(map(any, inks))


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_language_is_drawn_in_its_own_letters(noto, language):
    replay = replayed(random_game(0, names=NAMES[:3]), language)
    for text in (replay.headline, *(role_name(words(language), card) for card in ROLE_WORDS)):
        assert drawable(text) == text.replace("\N{NO-BREAK SPACE}", " ")
    assert drawn(replay).width == WIDTH * PIXELS_PER_POINT


def test_a_language_that_no_font_has_is_drawn_in_english(no_fonts, monkeypatch, tmp_path):
    replay = replayed(random_game(0, names=NAMES[:3]))
    replay = replay._replace(columns=tuple(c._replace(dealt="seer") for c in replay.columns))
    speak(monkeypatch, tmp_path, "chr", CHEROKEE)
    assert draw(replay._replace(language="chr")) == draw(replay)


def test_the_first_seat_is_on_the_right_in_persian(noto, monkeypatch, tmp_path):
    replay = replayed(random_game(0, names=NAMES[:3]))._replace(language="fa")
    speak(monkeypatch, tmp_path, "fa", "پیشگو")
    image, at, first = drawn(replay), Layout(replay), replay.columns[0].place
    assert has_color(image, WIDTH - at.x[first], at.rows[0].top + 1, card_colors(replay)[first])


@pytest.mark.parametrize("seed", range(2))
def test_a_crowd_of_aliens_with_long_names_fits_a_photo_and_shows_each_announcement(noto, seed):
    names, roles = [letter * 24 for letter in "ABCDEFGHIJKLMN"], [c.id for c in ALIEN_BOX.cards]
    replay = replayed(random_game(seed, names=names, roles=roles))
    image, rows = drawn(replay), [row for row in Layout(replay).rows if row.turn.is_announcement]
    assert image.width + image.height <= 10_000
    assert rows
    for row in rows:
        top, bottom = (round(y * PIXELS_PER_POINT) for y in (row.top, row.bottom))
        band = image.crop((0, top, image.width, bottom))
        assert ImageColor.getrgb(GOLD) in {color for _, color in band.getcolors(1 << 20)}
