"""What the table is told of the omens, and what a card says under them."""

from random import Random

import pytest

from bot.delivery.popups import paged
from bot.locales import words
from bot.miniapp.rendering.shared import shared_json
from bot.screens.guide import role_rules
from bot.screens.omens import (
    omens_of,
    pressing_first,
    pressing_omens,
    seat_numbers,
    seats_line,
    told_omens,
)
from bot.screens.play.heading import TimeLeft
from bot.screens.play.panel import panel
from bot.screens.role_words import fine_print, how_to_win
from bot.screens.role_words.words import Setup
from bot.screens.roster import Roster
from bot.screens.secrets import secrets_text
from bot.table.model import table_of
from engine.chance import Chance
from engine.game import commands as cmd
from engine.game.phase import Phase
from engine.game.view import view
from engine.omens import Omens, PublicSetup
from engine.roles.alien import nostradamus, oracle, ripple
from engine.rulesets import NEWEST
from engine.settings import Settings
from tests.fate import fate
from tests.games import NAMES, Table, dealt_by_hand, play_round

SAY = words("en")
QUIET = {"crew": ("stare",)}


def omen_lines(*arguments):
    return [omen.text for omen in told_omens(*arguments)]


def card(game, player="p1", **options):
    return secrets_text(Roster(SAY, game.game.record), view(game.state, player), **options)


def until_asked(game, player="p1"):
    while not view(game.state, player).secrets.question:
        assert game.state.phase is Phase.NIGHT
        game.run_out_the_clock()
    return game


def until_day(game):
    while game.state.phase is Phase.NIGHT:
        game.run_out_the_clock()
    return game


def answer(game, *places, player="p1"):
    until_asked(game, player).send(
        cmd.Act, player=player, round=game.state.current_round.round, places=places
    )
    return game


def every_omen(seats):
    cards = frozenset(NEWEST.roles.values())
    for name, question in oracle.questions(cards).items():
        yield from (("oracle", (name, *reply)) for reply in [(), *zip(question.all_replies)])
    yield from (("nostradamus", (side,)) for side in set(map(nostradamus.side_of, cards)))
    rules = NEWEST.in_play(frozenset(NEWEST.roles)).omens
    for seed in map(str, range(150)):
        for key, rule in rules.items():
            if rule.draw and key == rule.key:
                yield key, rule.draw(Chance(seed, key), PublicSetup(seats, cards))
        for row in ripple.ROWS.values():
            if row is not ripple.NONE:
                yield "ripple", row.drawn(Chance(seed, "ripple"), seats)


def test_every_omen_has_a_line_and_omens_that_differ_in_effect_read_differently():
    game = Table(NAMES[:9])
    roster, seats = Roster(SAY, game.game.record), game.state.players
    told = {}
    for key, omen in set(every_omen(seats)):
        [line] = omen_lines(roster, Omens({key: omen}), seats, "0")
        assert told.setdefault(line, omen) == omen
        assert len(line) <= 90, line
    assert len(told) > 300


def test_a_copys_omen_is_told_only_where_it_is_not_the_originals():
    game = Table()
    roster, seats = Roster(SAY, game.game.record), game.state.players
    omens = {"psychic": ("odd",), "doppelganger_psychic": ("odd",)}
    omens |= {"exposer": ("1",), "doppelganger_exposer": ("2",)}
    assert omen_lines(roster, Omens(omens), seats, "0") == [
        "🌀 The Psychic may sense a card: odd seats.",
        "📸 The Exposer may turn up 1 center card.",
        "🎭 If the Doppelganger copied it: The Exposer may turn up 2 center cards.",
    ]


@pytest.mark.parametrize(("group", "numbered"), [("any", False), ("even", True)])
def test_seats_have_numbers_only_if_an_omen_goes_by_them(group, numbered):
    game = dealt_by_hand("alien", "seer", "robber", omens={"crew": ("each", group)})
    numbers = seat_numbers(Roster(SAY, game.game.record), view(game.state))
    assert numbers == ({"p1": 1, "p2": 2, "p3": 3} if numbered else {})


def test_a_hunt_leads_the_omens_by_day_and_the_ripple_follows_it(monkeypatch):
    fate(monkeypatch, ripple=("silence", "p2"))
    omens = QUIET | {"oracle": ("number", "wrong")}
    game = until_day(dealt_by_hand("oracle", "alien", "nostradamus", omens=omens))
    told = pressing_first(omens_of(Roster(SAY, game.game.record), view(game.state)))
    assert [omen.key for omen in told] == ["oracle", "ripple", "nostradamus", "crew"]


@pytest.mark.parametrize(
    ("omen", "stays"),
    [
        (("look", "p2", "even"), False),
        (("check", "p1", "p2", "p3"), False),
        (("double", "odd"), True),
        (("silence", "p2"), True),
    ],
)
def test_the_vote_repeats_only_a_ripple_that_outlasts_the_night(omen, stays, monkeypatch):
    fate(monkeypatch, ripple=omen)
    game = until_day(dealt_by_hand("alien", "seer", "villager", omens=QUIET))
    roster = Roster(SAY, game.game.record)

    def shown_with_it():
        own_panel = panel(roster, table_of(view(game.state, "p1")), TimeLeft(0, 0), "")
        texts = {
            "group": pressing_omens(roster, view(game.state)).text,
            "panel": own_panel.text,
            "table": str(shared_json(roster, game.handle)["omens"]),
        }
        return {where for where, text in texts.items() if "🌊" in text}

    everywhere = {"group", "panel", "table"}
    assert shown_with_it() == everywhere
    while game.state.phase is Phase.DAY:
        game.run_out_the_clock()
    assert shown_with_it() == (everywhere if stays else set())


@pytest.mark.parametrize(("reply", "told"), [("right", True), ("wrong", False)])
def test_no_tip_promises_a_win_that_a_hunt_has_set_aside(reply, told, monkeypatch):
    fate(monkeypatch)
    omens = QUIET | {"oracle": ("number", reply)}
    center = ("oracle", "villager", "villager")
    game = until_day(dealt_by_hand("alien", "leader", "seer", center=center, omens=omens))
    assert ("you win whoever dies" in card(game, on_panel=True, room=1000)) is told


@pytest.mark.parametrize(("reply", "told"), [("right", True), ("wrong", False)])
def test_the_leader_is_not_warned_of_a_win_that_a_hunt_has_set_aside(reply, told, monkeypatch):
    fate(monkeypatch)
    omens = QUIET | {"oracle": ("number", reply)}
    center = ("oracle", "villager", "villager")
    game = until_day(dealt_by_hand("leader", "alien", "seer", center=center, omens=omens))
    for text in (
        card(game, on_panel=True, room=1000),
        role_rules(SAY, "leader", view(game.state)),
        shared_json(Roster(SAY, game.game.record), game.handle)["roles"]["leader"]["about"],
    ):
        assert "You learn who the aliens are." in text
        assert ("they win" in text) is told


def test_the_empath_asks_one_of_three_questions_and_the_omen_gives_the_same_one():
    asked = set()
    for seed in range(12):
        game = Table(NAMES[:3], NEWEST.from_keys("WWVVV empath"), seed)
        game.deal()
        seen = view(game.state)
        roster = Roster(SAY, game.game.record)
        [line] = omen_lines(roster, seen.omens, seen.players, seen.commitment)
        question = line[line.index("The Empath asks") : line.index("?") + 1]
        while game.state.phase is Phase.NIGHT:
            for player, own in game.state.current_round.questions.items():
                if own.prompt == "empath":
                    assert question in card(game, player)
                    asked.add(question)
            game.run_out_the_clock()
    assert len(asked) == 3


@pytest.mark.parametrize(
    ("role", "seats", "omen", "told"),
    [
        ("psychic", 5, ("even",), "Tap Ben or Dee to take a look."),
        ("psychic", 12, ("odd",), "Tap seat 3, 5, 7, 9, or 11 to take a look."),
        ("rascal", 5, ("swap", "two_right"), "Tap Dee and Eli to swap their cards"),
        ("rascal", 5, ("rob", "any"), "Tap a player to swap that card with yours"),
        ("rascal", 5, ("give", "center"), "Tap 1 center card to take a look. You must then give"),
        ("mortician", 5, ("neighbors",), "Tap Ben or Eli to take a look."),
        ("exposer", 5, ("3",), "Tap 3 center cards to turn face up"),
    ],
)
def test_a_prompt_says_only_what_the_omen_allows(role, seats, omen, told):
    game = dealt_by_hand(role, *["villager"] * (seats - 1), omens={role: omen})
    assert told in card(until_asked(game))


def test_an_omen_that_leaves_no_choice_says_so_and_no_other_does():
    cards = ("rascal", "villager", "villager")
    idle, busy = (dealt_by_hand(*cards, omens={"rascal": ("swap", g)}) for g in ("lower", "higher"))
    assert "leaves you nothing to do" in card(idle)
    assert "leaves you nothing to do" not in card(busy) + card(until_day(busy))


@pytest.mark.parametrize(
    ("role", "omens", "told"),
    [
        ("blob", {"blob": ("0", "2")}, "You win if you live, along with Dee and Eli."),
        ("family_man", {}, "You win if you live, along with Ben and Eli."),
        ("mortician", {"mortician": ("none",)}, "You win if a neighbor dies: Ben or Eli."),
    ],
)
def test_a_goal_that_goes_by_the_seats_names_its_players(role, omens, told):
    assert told in card(dealt_by_hand(role, *["villager"] * 4, omens=omens))


@pytest.mark.parametrize(
    ("role", "deck", "told"),
    [
        ("cow", "alien", "You win if an alien dies."),
        ("cow", "alien tanner", "You win if an alien dies."),
        ("cow", "alien synthetic_alien", "You win if an alien dies. The Synthetic must live too."),
        ("seer", "alien werewolf", "You win if a wolf and an alien die."),
        ("seer", "alien werewolf vampire", "You win if two kinds of monster die."),
        ("alien", "tanner", "You win if no alien dies. The Tanner must live too."),
        ("alien", "werewolf vampire", "You win if a wolf or a vampire dies and no alien does."),
        ("minion", "werewolf alien", "You win if an alien dies and no wolf does."),
        ("vampire", "alien", "You win if an alien dies and no vampire does."),
        ("synthetic_alien", "alien tanner", "You win only if you die."),
        ("groob", "alien", "You win if no alien dies."),
        ("groob", "zerb tanner", "You win if Zerb dies and you live."),
    ],
)
def test_how_to_win_fits_the_deck(role, deck, told):
    setup = Setup.of(NEWEST, (role, *deck.split()), Settings())
    assert how_to_win(SAY, NEWEST.roles[role], setup) == told


def test_the_village_is_told_what_holds_if_every_alien_lies_in_the_center():
    setup = Setup.of(NEWEST, ("cow", "alien"), Settings())
    assert fine_print(SAY, NEWEST.roles["cow"], setup).startswith("If no player is an alien")


def test_rivals_and_their_leader_win_as_such_only_if_both_are_players(monkeypatch):
    fate(monkeypatch)
    both = until_day(dealt_by_hand("groob", "zerb", "leader", omens=QUIET))
    assert "You win if Zerb dies and you live." in card(both)
    assert "You win only if Groob and Zerb both live." in card(both, "p3")
    center = ("zerb", "villager", "villager")
    one = until_day(dealt_by_hand("groob", "cow", "leader", center=center, omens=QUIET))
    assert "You win if no alien dies." in card(one)
    assert "You win if an alien dies." in card(one, "p3")


@pytest.mark.parametrize(
    ("omen", "oracles", "aliens"),
    [
        (("number", "wrong"), "You win only if you live.", "You win if the Oracle dies."),
        (("aliens", "ally"), "You win with the aliens", "You win if no alien dies."),
        (("aliens", "joined"), "You win if no alien dies.", "You win if no alien dies."),
        (("aliens", "refused"), "You win if an alien dies.", "You win if no alien dies."),
    ],
)
def test_the_oracles_reply_changes_how_to_win(omen, oracles, aliens, monkeypatch):
    fate(monkeypatch)
    center, omens = ("cow", "villager", "villager"), QUIET | {"oracle": omen}
    game = until_day(dealt_by_hand("oracle", "alien", "villager", center=center, omens=omens))
    assert oracles in card(game)
    assert aliens in card(game, "p2")


def test_a_snatcher_learns_that_the_card_which_he_took_is_an_alien(monkeypatch):
    fate(monkeypatch)
    center, omens = ("cow", "villager", "villager"), QUIET | {"body_snatcher": ("left",)}
    game = dealt_by_hand("body_snatcher", "seer", "villager", center=center, omens=omens)
    told = card(until_day(answer(game, "p2")))
    assert "Your card is now the Seer. That card counts as an Alien from now on." in told
    assert "You win if no alien dies." in told


def test_each_new_deed_has_its_note(monkeypatch):
    fate(monkeypatch)
    omens = {"crew": ("left",), "empath": ("any",), "oracle": ("number", "right")}
    cards = ("alien", "cow", "groob", "empath", "synthetic_alien", "oracle")
    game = until_day(answer(dealt_by_hand(*cards, omens=omens), "p4", player="p2"))
    assert "Your card went to Cy, and you got the card of Eli." in card(game)
    assert "You were tipped: Ana or Cy woke as an alien! You pointed at Dee." in card(game, "p2")
    assert "Ben pointed at Dee." in card(game, "p4")
    assert "Alien: Ana, Cy, and Eli · Cow: Ben" in card(game, "p6")
    # They let the Empath's question lapse, which is no turn of theirs.
    assert "ran out of time" not in card(game, "p3")


def test_nostradamus_who_stops_looking_has_not_wasted_his_turn():
    game = answer(dealt_by_hand("nostradamus", "villager", "werewolf"), "p2")
    game.send(cmd.Look, player="p1", round=game.state.current_round.round)
    told = card(until_day(answer(game)))
    assert "Nostradamus takes a side: Village." in told
    assert "unused" not in told


def test_a_sleeper_who_sees_their_card_in_a_ripple_is_not_told_that_it_may_have_moved(monkeypatch):
    fate(monkeypatch, ripple=("check", "p1", "p2", "p3"))
    game = until_day(dealt_by_hand("villager", "alien", "robber", "villager", omens=QUIET))
    assert "A ripple! Your card is now a Villager." in card(game)
    assert "may have been swapped" not in card(game, room=1000)
    assert "may have been swapped" in card(game, "p4", room=1000)


def test_a_long_night_has_the_newest_look_on_the_first_page(monkeypatch):
    fate(monkeypatch, ripple=("look", "p1", "center"))
    cards = ("groob", "zerb", "alien", "synthetic_alien", "cow")
    game = dealt_by_hand(*cards, center=("seer", "mason", "robber"), omens={"crew": ("show",)})
    answer(game, "c1").send(cmd.Look, player="p1", round=game.state.current_round.round)
    first, *later = paged(SAY, card(game))
    assert "A ripple! You saw the Seer in Center 1." in first
    assert "Earlier: Your fellow aliens are" in " ".join([first, *later])
    assert "Your rival is Ben." in " ".join(later)


def test_the_rascals_omen_names_the_cards_to_see_and_not_who_gets_one():
    game = dealt_by_hand("rascal", "seer", "villager", omens={"rascal": ("give", "even")})
    [omen] = omens_of(Roster(SAY, game.game.record), view(game.state, "p1"))
    assert omen.line.text == "The Rascal may see a card (even seats), and give it to any player."
    assert "Ben" in card(until_asked(game))


def test_those_whom_the_empath_asks_do_not_read_as_the_answers_to_choose_from():
    omens = {"empath": ("three", "p1", "p2", "p4")}
    game = dealt_by_hand("empath", "seer", "villager", "mason", omens=omens)
    [omen] = omens_of(Roster(SAY, game.game.record), view(game.state, "p1"))
    assert omen.line.text.endswith("? Answers come from: Ana, Ben, and Dee.")


def test_no_line_ends_between_a_computers_number_and_its_name():
    deck = NEWEST.in_wake_order(["werewolf", "psychic", "seer", "robber", "villager", "villager"])
    game = Table(["🤖 Bolt", "Ben", "Cy"], deck)
    game.deal()
    assert "\xa0🤖\xa0Bolt" in seats_line(Roster(SAY, game.game.record), view(game.state, "p1"))


def test_no_card_under_any_omen_is_left_without_a_prompt_or_with_a_gap_in_its_words():
    roles = [role.id for box in NEWEST.expansions if box.id == "alien" for role in box.cards]
    for seed in range(12):
        chance = Random(seed)
        deck = NEWEST.in_wake_order(["alien", "doppelganger", *chance.sample(roles, 9)])
        game = Table(NAMES[:8], deck, seed)
        game.deal()
        while game.state.phase is Phase.NIGHT:
            for player in game.state.current_round.questions:
                first_page = card(game, player)[:200]
                assert any(verb in first_page for verb in ("Tap ", "must tap ", "Guess")), seed
            play_round(game, chance)
        for player in game.state.players:
            assert not any(gap in card(game, player) for gap in ("  ", " .", "{")), seed
