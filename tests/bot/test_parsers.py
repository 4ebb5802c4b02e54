"""Whatever they are fed, our parsers give a value or their own refusal."""

import json
from contextlib import suppress

from hypothesis import given
from hypothesis import strategies as st

from bot.cli.exits import Failed
from bot.cli.judging import scenarios
from bot.intake.typed import UnknownWord, place_names, read_command, read_places, read_roles
from bot.locales import LANGUAGES, words
from bot.screens.markup import as_html, visible
from bot.screens.roster import Roster
from bot.screens.screen import button, read_press
from engine import ScenarioError, judge
from engine.rulesets import NEWEST
from eventstore.log.audit import audit
from eventstore.log.chain import BadEntry
from eventstore.log.export import NotAnExport, parse_export
from tests.games import random_game
from tests.strategies import any_text

TABLE = random_game(1)
EXPORT = bytes(TABLE.export)
TOKENS = st.sampled_from(["/", ".", "onww", "@bot", " ", ",", "Ana", "c1", "۲", "seer", "WW", "\n"])
TYPED = st.lists(TOKENS | any_text(max_size=4), max_size=8).map("".join)
PLACES = st.sampled_from(["A", "B", "C", "c1", "c2", "c4", "left", "claw", ""])
CARDS = st.sampled_from(list(NEWEST.roles))
JSON = st.recursive(
    st.none() | st.integers() | PLACES,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(PLACES, inner, max_size=3),
)
SCENARIOS = st.fixed_dictionaries(
    {
        "players": st.fixed_dictionaries(dict.fromkeys("ABC", CARDS)),
        "center": st.lists(CARDS, min_size=3, max_size=4),
    },
    optional={
        "night": st.dictionaries(PLACES, st.lists(st.lists(PLACES, max_size=2), max_size=3)) | JSON,
        "votes": st.dictionaries(PLACES, PLACES) | JSON,
        "options": JSON,
    },
)


@given(TYPED, st.sampled_from(LANGUAGES))
def test_typed_text(text, language):
    if command := read_command(text, "bot"):
        assert command[0] in text.lower()
    with suppress(UnknownWord):
        assert set(read_roles(text, words(language))) <= set(NEWEST.roles)
    with suppress(UnknownWord):
        names = place_names(Roster(words(language), TABLE.game.record), TABLE.handle)
        assert set(read_places(text, names)) <= set(TABLE.state.places)


@given(any_text())
def test_no_text_of_a_users_becomes_markup(text):
    assert "<" not in as_html(visible(text, 40))


@given(any_text(), st.lists(st.sampled_from(["p1", "c2", "3"]), max_size=3))
def test_button_data(garbled, args):
    assert read_press(garbled).game.isascii()
    assert read_press(button("x", "act", "game", *args).data) == ("act", "game", tuple(args))


@given(SCENARIOS | JSON)
def test_scenarios(scenario):
    with suppress(ScenarioError):
        assert set(judge(scenario)["final"]) == {"A", "B", "C"}


@given(st.lists(JSON, max_size=3), st.sampled_from([None, 1]), any_text(max_size=9))
def test_scenario_files(values, indent, junk):
    text = "".join(json.dumps(value, indent=indent) + "\n" for value in values)
    read = []
    with suppress(Failed):
        read.extend(value for _, value in scenarios((text + junk).split("\n")))
    assert read[: len(values)] == values


@given(st.integers(0, len(EXPORT)), st.integers(0, 40), st.binary(max_size=5))
def test_exports(start, cut, inserted):
    with suppress(NotAnExport, BadEntry):
        damaged = parse_export(EXPORT[:start] + inserted + EXPORT[start + cut :])
        assert audit(damaged).state == TABLE.state
