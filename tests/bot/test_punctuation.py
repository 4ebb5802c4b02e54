"""Where code joins translated texts, the punctuation is still the language's own."""

import re
from random import Random

import pytest
from babel.messages.pofile import read_po

from bot.locales import FOLDER, words
from bot.miniapp.connection import as_text
from bot.miniapp.rendering.own import table_json
from bot.miniapp.rendering.shared import shared_json
from bot.screens.markup import as_plain
from bot.screens.roster import Roster
from bot.screens.talk import lines_of_talk, speakers_of
from bot.table.drafts import Draft
from engine.game import commands as cmd
from engine.game.claims import Story, details_of
from engine.game.phase import Phase
from engine.game.statements import Statement
from engine.game.view import view
from engine.rulesets import NEWEST
from tests.bot.screens.test_transcript import transcript
from tests.games import NAMES, Table, play_day_and_vote, play_round, random_table

FOREIGN = {"fr": r"[^\xa0]: .{0,30}", "zh_Hans": r"[:。！？] .{0,30}"}


def tables_of_a_game(language, seed):
    """What the Mini App is sent for each player, from the deal to the reveal."""
    chance = Random(seed)
    table = random_table(seed, NAMES[:6], list(NEWEST.roles))
    roster = Roster(words(language), table.game.record)

    def sent(story=None):
        shared, draft = shared_json(roster, table.handle), Draft(shown=story)
        for player in table.state.players:
            yield as_text(table_json(shared, roster, view(table.state, player), player, draft))

    while table.state.phase is Phase.NIGHT:
        yield from sent()
        play_round(table, chance)
    for player in table.state.players:
        story = Story.of(table.state.dealt[player], details_of(player, table.state.actions))
        table.send(cmd.Claim, player=player, story=story)
        yield from sent(story)
    play_day_and_vote(table, chance)
    yield from sent()


@pytest.mark.parametrize("language", FOREIGN)
def test_the_chat_has_no_english_punctuation(language):
    assert not re.findall(FOREIGN[language], transcript(language))


@pytest.mark.parametrize("language", FOREIGN)
def test_the_mini_app_has_no_english_punctuation(language):
    for seed in range(6):
        sent = "".join(tables_of_a_game(language, seed))
        assert not set(re.findall(FOREIGN[language], sent))


@pytest.mark.parametrize("language", ["en", *FOREIGN])
def test_a_computers_line_is_known_for_its_own_whatever_the_colon(language):
    table = Table(NAMES[:3])
    table.deal()
    said = Statement(0, "p1", "intend", "p2")
    seen = view(table.state)._replace(computers=("p1", "p3"), statements=(said,))
    roster = Roster(words(language), table.game.record)
    [line] = map(as_plain, lines_of_talk(roster, seen))
    assert line.startswith({"en": "Ana: ", "fr": "Ana\xa0: ", "zh_Hans": "Ana："}[language])
    assert speakers_of(roster, seen, line) == ["p1"]


def test_french_has_a_no_break_space_before_each_tall_sign():
    with (FOLDER / "fr.po").open("rb") as file:
        messages = [message for message in read_po(file) if message.id]
    forms = [form for m in messages for form in (m.string if m.pluralizable else [m.string])]
    assert not [form for form in forms if re.search(r"[^\xa0\u202f][:;!?](\s|$)", form)]
