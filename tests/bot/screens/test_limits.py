"""Every message keeps to one phone's screen, and within Telegram's limits."""

from random import Random

import pytest
from telegram.constants import InlineKeyboardButtonLimit, InlineKeyboardMarkupLimit

from bot.locales import LANGUAGES, words
from bot.screens import fitting
from bot.screens.alone import alone_screen
from bot.screens.lobby.table import lobby
from bot.screens.markup import as_plain
from bot.screens.menus import PAGES, menu
from bot.screens.notes import announcements
from bot.screens.omens import omens_at_night, omens_of
from bot.screens.play.heading import TimeLeft
from bot.screens.play.panel import covered_panel, panel
from bot.screens.play.table import table_screen
from bot.screens.roster import Roster
from bot.screens.suggestions import suggestion
from bot.screens.talk import lines_of_talk
from bot.table.model import table_of
from engine.computer.suggestions import truth
from engine.decks.named import NAMED
from engine.decks.plan import DeckPlan
from engine.game import commands as cmd
from engine.game.limits import LONGEST_QUEUE
from engine.game.phase import Phase
from engine.game.view import view
from engine.night.actions import Revealed, only
from engine.rulesets import NEWEST
from engine.stories.telling import MY_MARK, Lineup, tell
from eventstore.log.records import Member
from tests.games import FOURTEEN, Table, play_round, random_deck

PLANS = {"basic": DeckPlan(), **NAMED}
MOST_LINES = {"lobby": 12, "night": 8, "day": 10, "vote": 12}
LONG_NAMES = [f"{letter} {'W' * 10}😀{'ш' * 10}" for letter in "ABCDEFGHIJKLMN"]
ALIEN_CARDS = [card.id for box in NEWEST.expansions if box.id == "alien" for card in box.cards]
# The largest deck has seventeen cards, so the Rhino, who has no omen, makes way.
MOST_OMENS = NEWEST.in_wake_order({*ALIEN_CARDS, "doppelganger"} - {"ricochet_rhino"})
CROWDED_DECKS = {
    0: NAMED["epic_battle"].deck_for(NEWEST, 14),
    2: MOST_OMENS,
}


def time_of(seen):
    return TimeLeft(0, seen.length)


def shared(roster, seen):
    table = table_of(seen)
    if seen.phase is Phase.LOBBY:
        return lobby(roster, table)
    return table_screen(roster, table, time_of(seen))


def phases(game, chance):
    yield view(game.state)
    game.deal()
    while game.state.phase is Phase.NIGHT:
        yield view(game.state)
        play_round(game, chance)
    yield view(game.state)
    game.run_out_the_clock()
    yield view(game.state)


def buttons(screen):
    return [each for row in screen.keyboard for each in row]


def most_lines(seen, roster):
    """The night's omens come on top of its lines, and so do face-up center cards."""
    on_top = omens_at_night(roster, seen) if seen.phase is Phase.NIGHT else []
    turned = [card for card in only(Revealed, seen.announcements) if card.place in seen.center]
    extra = [*(part.text for part in on_top), *announcements(roster, turned)]
    return MOST_LINES[seen.phase] + sum(fitting.height(text) for text in extra if text)


def most_buttons(seen):
    answers = {"night": len(seen.places) + 5, "vote": len(seen.players) + 4}
    return {"lobby": 7, "day": 10, **answers}[seen.phase]


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(("players", "more_lines"), [(5, 0), (14, 6)])
def test_each_phase_keeps_to_its_lines_and_its_buttons(language, players, more_lines):
    for name, plan in PLANS.items():
        game = Table(FOURTEEN[:players], plan.deck_for(NEWEST, players), seed=name)
        roster = Roster(words(language), game.game.record)
        for seen in phases(game, Random(0)):
            screen = shared(roster, seen)
            assert fitting.height(screen.text) <= most_lines(seen, roster) + more_lines, screen.text
            assert len(buttons(screen)) <= most_buttons(seen)
            if seen.phase is Phase.DAY:
                assert [len(row) for row in screen.keyboard] == [2, 3, 2, 3]


@pytest.mark.parametrize("language", LANGUAGES)
def test_fourteen_long_names_are_folded_to_keep_to_those_lines(language):
    for name, plan in PLANS.items():
        game = Table(LONG_NAMES, plan.deck_for(NEWEST, 14), seed=name)
        roster = Roster(words(language), game.game.record)
        for seen in phases(game, Random(0)):
            text = shared(roster, seen).text
            assert fitting.height(text) <= most_lines(seen, roster) + 6, text


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_groups_first_dawn_has_room_to_say_how_the_bot_would_hear(language):
    game = Table(FOURTEEN[:5])
    roster = Roster(words(language), game.game.record)
    dawn = next(seen for seen in phases(game, Random(0)) if seen.phase is Phase.DAY)
    text = table_screen(roster, table_of(dawn), time_of(dawn), is_deaf=True).text
    assert "👂" in text
    assert fitting.height(text) <= MOST_LINES["day"], text


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_first_game_alone_keeps_to_the_same_limits_but_for_the_card(language):
    """The card, which in a group is a pop-up, may add four lines."""
    game = Table(FOURTEEN[:5])
    roster = Roster(words(language), game.game.record)
    for public in phases(game, Random(0)):
        for player in public.players if public.phase is not Phase.LOBBY else ():
            others = tuple(each for each in public.players if each != player)
            own = view(game.state, player)._replace(computers=others)
            screen = alone_screen(roster, table_of(own), time_of(own))
            for_the_card = 0 if own.phase is Phase.VOTE else 4
            assert fitting.height(screen.text) <= MOST_LINES[own.phase] + for_the_card, screen.text
            assert len(buttons(screen)) <= most_buttons(own)


def test_no_hash_is_among_the_three_lines_that_a_folded_quote_shows():
    for language in LANGUAGES:
        game = Table(FOURTEEN[:1])
        text = shared(Roster(words(language), game.game.record), view(game.state)).text
        quote = text[text.index("\x03") :]
        above = as_plain(quote[: quote.index(game.state.lobby.commitment)])
        assert above.count("\n") >= 3


@pytest.mark.parametrize("seed", range(3))
def test_the_most_omens_are_all_told_at_night_and_by_day_and_keep_to_one_screen(seed):
    game = Table(LONG_NAMES, MOST_OMENS, seed)
    roster = Roster(words("en"), game.game.record)
    _, *nights, day, vote = phases(game, Random(seed))
    for seen in (nights[0], day):
        told = [omen.text for omen in omens_of(roster, seen)]
        assert len(told) >= 10  # Nine roles have one at the deal, and some copies differ.
        assert all(line in shared(roster, seen).text for line in told)
    for seen in nights:
        assert fitting.height(shared(roster, seen).text) <= 28
    for seen in (day, vote):
        assert fitting.height(shared(roster, seen).text) <= most_lines(seen, roster) + 6


def longest_story(seen, player, chance):
    """The longest of a few that can be told on a panel."""
    lineup, stories = Lineup.of(seen), []
    for _ in range(3):
        story = None
        for picks in [(), (MY_MARK,)][: 2 if lineup.marks else 1]:
            while step := (told := tell(lineup, player, picks, story)).next:
                picks += (chance.choice(step.choices[:-1] or step.choices),)
            story = told.story
        stories.append(story)
    return max(stories, key=lambda story: len(str(story.details)))


def crowded_game(seed):
    """Fourteen long names, a full queue, and everything said that can be. It yields each state."""
    chance = Random(seed)
    deck = CROWDED_DECKS.get(seed) or random_deck(chance, 14)
    game = Table(LONG_NAMES, deck, seed)
    queue = {f"p{n}": Member(n, f"{n} {'Q' * 21}", "") for n in range(15, 15 + LONGEST_QUEUE)}
    record = game.game.record
    game.game = game.game._replace(
        record=record.model_copy(update={"members": record.members | queue})
    )
    for player in queue:
        game.send(cmd.Join, player=player)
    players = game.state.players
    lobby = game.state.lobby._replace(moved=tuple(queue)[:13], dropped=players[1:])
    yield game.game._replace(state=game.state._replace(lobby=lobby))
    game.deal()
    while game.state.phase is Phase.NIGHT:
        yield game.game
        play_round(game, chance)
    for player in players * 2:
        game.send(cmd.Claim, player=player, story=longest_story(view(game.state), player, chance))
        game.send(cmd.Say, player=player, kind="accuse", target="p1")
    for player in players[1:]:
        game.send(cmd.HandOver, player=player, target=player)
    yield game.game
    game.run_out_the_clock()
    yield game.game


def screens_of(roster, state):
    """Each with the most that Telegram takes of it."""
    seen, group = view(state), "G" * 40
    table = table_of(seen)
    yield from ((menu(roster, table, page), fitting.MESSAGE) for page in PAGES)
    if seen.phase is Phase.LOBBY:
        yield lobby(roster, table), fitting.MESSAGE
        return
    time, talk = time_of(seen), lines_of_talk(roster, seen)
    yield table_screen(roster, table, time, talk), fitting.MESSAGE
    yield covered_panel(roster, table, time, group), fitting.MESSAGE
    for player in seen.players[:3]:
        own = table_of(view(state, player))
        for page in ("", "story", "more"):
            yield panel(roster, own, time, page, group), fitting.PANEL


@pytest.mark.parametrize("seed", [0, 2, 5])
def test_nothing_that_players_can_do_makes_a_message_too_long(seed):
    for game in crowded_game(seed):
        for language in LANGUAGES:
            roster = Roster(words(language), game.record)
            for screen, most in screens_of(roster, game.state):
                if screen is None:
                    continue
                # A text that had to be cut would have lost its styles.
                assert fitting.length(screen.text) <= most
                assert not screen.text.endswith("…"), screen.text
                assert len(buttons(screen)) <= InlineKeyboardMarkupLimit.TOTAL_BUTTON_NUMBER
                assert max(map(len, screen.keyboard)) <= InlineKeyboardMarkupLimit.BUTTONS_PER_ROW
                longest = max(len((each.data or "").encode()) for each in buttons(screen))
                assert longest <= InlineKeyboardButtonLimit.MAX_CALLBACK_DATA
            if game.state.phase is Phase.DAY:
                board = table_screen(roster, table_of(view(game.state)), TimeLeft(0, 0)).text
                assert board.count("⚠️") <= 3
                assert all(f"{roster.name(player)}" in board for player in game.state.players)
                for player in game.state.players:
                    own = view(game.state, player)
                    for story in (truth(own), own.claims[player]):
                        shown = suggestion(roster, own, player, story, true=False)
                        assert fitting.length(shown) <= fitting.POPUP


def test_a_full_board_leaves_the_names_to_vote_for_on_the_screen_alone_too():
    *_, game = crowded_game(0)
    own = view(game.state, "p1")._replace(computers=game.state.players[1:])
    screen = alone_screen(Roster(words("en"), game.record), table_of(own), time_of(own))
    assert fitting.height(screen.text) <= MOST_LINES["vote"]


def test_a_text_gives_way_by_rank_and_is_cut_only_as_a_last_resort():
    parts = ["kept", fitting.Part("second " * 2, 1, "2nd"), fitting.Part("first to go", 2)]
    fitted = [fitting.fitted(parts, most=most) for most in (40, 20, 10, 6)]
    assert fitted == [
        "kept\nsecond second \nfirst to go",
        "kept\nsecond second ",
        "kept\n2nd",
        "kept…",
    ]
