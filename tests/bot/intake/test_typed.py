import pytest

from bot.intake.typed import UnknownWord, place_names, read_command, read_places, read_roles
from bot.locales import LANGUAGES, words
from bot.screens.roster import Roster, role_name
from engine.rulesets import NEWEST
from tests.games import Table

ENGLISH = words("en")


@pytest.mark.parametrize("text", ["/onww", " .ONWW ", "/onww!", "/Onww@My_Bot.", "\ufeff/onww\r\n"])
def test_a_command_as_people_type_it(text):
    assert read_command(text, "my_bot") == ("onww", "")


@pytest.mark.parametrize(
    ("text", "keys"),
    [
        ("hunter and drunk", "HK"),
        ("a Hunter, the TANNER", "HA"),
        ("h i", "HI"),
        ("a", "A"),
        ("wwSRT", "WWSRT"),
        ("WW seer masons trouble", "WWSMT"),
    ],
)
def test_ordinary_words_among_role_names_are_not_keys(text, keys):
    assert NEWEST.in_wake_order(read_roles(text, ENGLISH)) == NEWEST.from_keys(keys)


def test_an_unknown_word_among_role_names_is_refused_even_if_it_spells_keys():
    with pytest.raises(UnknownWord):
        read_roles("hunter with drunk", ENGLISH)


@pytest.mark.parametrize("word", ["<b>zombie", "zom-bie?", "Zömbie", "o'zombie"])
def test_an_unknown_word_is_named_as_it_was_typed(word):
    for read in (lambda text: read_roles(text, ENGLISH), lambda text: read_places(text, {})):
        with pytest.raises(UnknownWord) as unknown:
            read(word)
        assert unknown.value.word == word


@pytest.mark.parametrize(
    ("text", "places"),
    [
        ("Jo Ann", ("p1", "p2")),
        ("jo and ANN", ("p1", "p2")),
        ("joann", ("p3",)),
        ("1 3", ("c1", "c3")),
        ("Center 2, ۳", ("c2", "c3")),
        ("13", ("p4",)),
        ("Jo 2", ("p5",)),
        ("Jo, 2", ("p1", "c2")),
        ("@bolt Lee, Jr.", ("p6", "p7")),
    ],
)
def test_words_make_one_name_only_where_the_label_has_them(text, places):
    table = Table(["Jo", "Ann", "Joann", "~13", "Jo 2", "🤖 Bolt", "Lee, Jr."])
    table.deal()
    assert (
        read_places(text, place_names(Roster(ENGLISH, table.game.record), table.handle)) == places
    )


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ("/onww。", ("onww", "")),
        ("／ｏｎｗｗ！", ("onww", "")),
        ("。onww", ("onww", "")),
        ("/onww؟\u200f", ("onww", "")),
        ("/onww… 🐺", ("onww", "🐺")),
        ("/onww🐺", ("onww", "")),
        ("/claim我是预言家，真的", ("claim", "我是预言家，真的")),
        ("/claim@my_bot：seer", ("claim", "seer")),
        ("/wvote\u3000Ben", ("wvote", "Ben")),
        ("/onww2", None),
        ("/usr/bin", None),
        (".net.core", None),
    ],
)
def test_a_command_from_any_keyboard(text, read):
    assert read_command(text, "my_bot") == read


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("en", "“hunter”, 'drunk'?"),
        ("en", "hunter/drunk."),
        ("en", "(hunter) & drunk 👍"),
        ("en", "ｈｕｎｔｅｒ　Ｋ"),
        ("en", "HK!"),
        ("es", "¿cazador y borracho?"),
        ("pt_BR", "caçador e bêbado"),
        ("ru", "«охотник» и пьяница"),
        ("de", "„Jäger“ und Betrunkener"),
        ("id", "pemburu dan pemabuk"),
        ("fa", "شكارچي و مست؟"),
        ("zh_Hans", "猎人和酒鬼。"),
        ("zh_Hans", "「猎人」酒鬼"),
    ],
)
def test_roles_with_stray_marks_and_each_languages_and(language, text):
    assert read_roles(text, words(language)) == ("hunter", "drunk")


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_list_is_read_as_the_bot_writes_it(language):
    say, cards = words(language), ("mystic_wolf", "insomniac", "bodyguard", "alpha_wolf")
    assert read_roles(say.listing(f"“{role_name(say, card)}”" for card in cards), say) == cards


@pytest.mark.parametrize(
    ("text", "places"),
    [
        ("Bruno.", ("p1",)),
        ("D’Arcy", ("p2",)),
        ("darcy!", ("p2",)),
        ("D´Arcy", ("p2",)),
        ("Anne Marie", ("p3",)),
        ("“Anne–Marie”", ("p3",)),
        ("Bruno и 小明", ("p1", "p4")),
        ("小明和Bruno。", ("p4", "p1")),
        ("<3 y 3.", ("p5", "c3")),
        ("Al. Al!", ("p6", "p7")),
        ("Al", None),
        ("Brunhilde.", None),
    ],
)
def test_names_with_stray_marks(text, places):
    table = Table(["Bruno", "D'Arcy", "Anne-Marie", "小明", "<3", "Al.", "Al!"])
    table.deal()
    names = place_names(Roster(ENGLISH, table.game.record), table.handle)
    if places:
        assert read_places(text, names) == places
    else:
        with pytest.raises(UnknownWord):
            read_places(text, names)


@pytest.mark.parametrize(
    ("language", "text", "cards"),
    [
        ("en", "alpha werewolf", "alpha_wolf"),
        ("en", "tm", "troublemaker"),
        ("en", "TM", "troublemaker mason"),
        ("en", "ww", "werewolf werewolf"),
        ("en", "PI", "paranormal_investigator"),
        ("en", "witches, mystic wolves", "witch mystic_wolf"),
        ("en", "trouble makers and copy cat", "troublemaker copycat"),
        ("en", "🐺", "werewolf"),
        ("es", "aldeanos", "villager"),
        ("de", "Werwölfe", "werewolf"),
        ("ru", "волка и провидцев", "werewolf seer"),
    ],
)
def test_a_deck_is_typed_in_the_words_that_claims_know(language, text, cards):
    assert read_roles(text, words(language)) == tuple(cards.split())
