"""A game against computers in a private chat, whose one message is both table and panel."""

from collections.abc import Sequence
from typing import cast

from bot.screens.buttons import labelled
from bot.screens.fitting import ORNAMENT, POPUP, Paragraph, Part, fitted
from bot.screens.help import HOW_TO_VOTE
from bot.screens.limits import most_lines
from bot.screens.markup import bold, paragraphs, passing
from bot.screens.omens import omens_at_night, omens_in_brief, pressing_omens
from bot.screens.play import day, vote
from bot.screens.play.board import board
from bot.screens.play.heading import TimeLeft, clock_line, title
from bot.screens.play.own_keys import own_keys
from bot.screens.roster import Roster, card_signs
from bot.screens.screen import Keyboard, Screen, button, keyboard, packed
from bot.screens.secrets import secrets_text
from bot.screens.talk import caption_of
from bot.table import actions as act
from bot.table.actions import Action
from bot.table.model import Table
from engine.computer.worth_saying import MOST_WORTH_SAYING, worth_saying
from engine.game.commands import Say
from engine.game.phase import Phase
from engine.game.statements import Remark
from engine.game.view import View


def alone_screen(
    roster: Roster, table: Table, time: TimeLeft, page: str = "", talk: Sequence[str] = ()
) -> Screen:
    """`table` is the person's own: nobody else is there to see it."""
    view = table.view
    question, keys = own_keys(roster, table, page)
    heading: Paragraph = [title(roster, view), clock_line(roster, view, time)]
    advice = passing(bold(question)) if question else _advice(roster, table)
    parts: list[Paragraph]
    if view.phase is Phase.NIGHT:
        omens, mine = omens_at_night(roster, view), [_card(roster, view), advice]
        parts = [[*heading, *omens], mine] if view.omens else [[*heading, *mine]]
    elif view.phase is Phase.DAY:
        # The message is posted again as the talk goes on, and need not repeat the night.
        card = None if table.me and table.me.seat.claim else _card(roster, view)
        parts = [
            [*heading, card or card_signs(view.deck), omens_in_brief(roster, view)],
            [*board(roster, table), advice],
        ]
    else:
        parts = [
            [*heading, pressing_omens(roster, view)],
            [*vote.short_board(roster, table), vote.last_words(talk), advice],
        ]
    return Screen(fitted(*parts, most_lines=most_lines(table)), keys)


def prompt_keys(roster: Roster, view: View) -> Keyboard:
    """What is worth saying now, to go under the computers' latest line."""
    if not (view.secrets and view.secrets.player in view.waiting_for):
        return ()
    offers = [
        labelled(roster, caption_of(roster, line), _action_of(line))
        for line in worth_saying(view)[: MOST_WORTH_SAYING - 1]
    ]
    return packed(
        [*offers, labelled(roster, roster.say("I'm ready"), act.Ready())], MOST_WORTH_SAYING
    )


def ending_alone(roster: Roster, view: View, ending: Screen) -> Screen:
    """A result or a stop, with what to do next."""
    say = roster.say
    lesson = "🎓 " + say("That is the whole game! Try a deck with new roles, or bring friends.")
    teaches = roster.game_number == 0 and not view.stop_cause
    another = button("🃏 " + say("Another deck"), "decks")
    text = paragraphs(ending.text, lesson if teaches else None)
    return ending._replace(text=text, keyboard=ending.keyboard + keyboard([another]))


def _action_of(line: Say) -> Action:
    if line.question:
        return act.AskQuestion(line.question.kind, line.target or "", line.question.player)
    return act.Say(cast(Remark, line.kind), line.target)


def _card(roster: Roster, view: View) -> Part:
    whole, needed = (secrets_text(roster, view, on_panel=True, room=room) for room in (POPUP, 0))
    return Part(whole, ORNAMENT + 2, needed)


def _advice(roster: Roster, table: Table) -> Part | str | None:
    """A first game is a lesson, which gives one thing at a time."""
    say, view = roster.say, table.view
    if roster.game_number > 0:
        if view.phase is Phase.DAY:
            return day.advice(roster, view)
        return passing(say(HOW_TO_VOTE)) if view.phase is Phase.VOTE else None
    if view.phase is Phase.NIGHT:
        lesson = say("Everyone has a secret card, and some get swapped tonight.")
    elif view.phase is Phase.VOTE:
        lesson = say("Tap who should die. Cards may have moved, and only the card held now counts.")
    elif not table.offers(act.Ready):
        return None
    elif table.me and table.me.seat.claim:
        suspect = roster.informal().name(view.computers[0])
        lesson = say(
            "Anyone may lie. Type “{player} is lying” if you think so. Then tap Ready.",
            player=suspect,
        )
    else:
        lesson = say("Say what you were: tap Truth or Bluff, then Say it.")
    return passing("🎓 " + lesson)
