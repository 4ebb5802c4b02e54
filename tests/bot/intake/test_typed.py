import pytest

from bot.intake.typed import UnknownWord, place_names, read_command, read_places, read_roles
from bot.locales import words
from bot.screens.roster import Roster
from engine.decks.deck import from_keys, in_wake_order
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
    assert in_wake_order(read_roles(text, ENGLISH)) == from_keys(keys)


def test_an_unknown_word_among_role_names_is_refused_even_if_it_spells_keys():
    with pytest.raises(UnknownWord):
        read_roles("hunter with drunk", ENGLISH)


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
    assert read_places(text, place_names(Roster(ENGLISH, table.game.record), table.state)) == places
