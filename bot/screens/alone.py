"""A game against computers in a private chat, whose one message is both table and panel."""

from collections.abc import Sequence

from bot.locales import N_, Words
from bot.screens.guide import add_to_group_button
from bot.screens.lobby.deck import DECK_NAMES
from bot.screens.markup import lines, paragraphs, passing
from bot.screens.notes import announcements
from bot.screens.play.board import board
from bot.screens.play.heading import TimeLeft, heading
from bot.screens.play.panel import own_choices
from bot.screens.play.table import secrets_button
from bot.screens.roster import Roster, card_list
from bot.screens.screen import Screen, button, grid, keyboard
from bot.screens.secrets import secrets_text
from engine.game.phase import Phase
from engine.game.statements import Remark
from engine.game.view import View

_LESSONS = {
    Phase.NIGHT: N_(
        "Everyone has a secret card, and three more lie in the center. The village must find "
        "a werewolf, and the wolves must stay hidden. At night, some cards peek and some swap."
    ),
    Phase.DAY: N_(
        "Now everyone says what they were, and anyone may lie, you too. Look for stories that "
        "clash. Follow the swaps: you win or lose with the card that you hold now."
    ),
    Phase.VOTE: N_(
        "There is only one vote. If a player who now holds a wolf's card dies, the village wins. "
        "If the wolves all live, they win."
    ),
}


def alone_screen(
    roster: Roster,
    view: View,
    time: TimeLeft | None,
    picks: Sequence[str] = (),
    remark: Remark | None = None,
) -> Screen:
    """`view` is the person's own: nobody else is there to see it."""
    say = roster.say
    # The day's message is posted again as the talk goes on, and need not repeat it all.
    has_spoken = any(said.player not in view.computers for said in view.statements)
    brief = view.phase is Phase.DAY and (has_spoken or bool(view.reminded))
    teaches = roster.game_number == 0 and not brief
    step, choices = own_choices(roster, view, picks, remark)
    text = paragraphs(
        heading(roster, view, time),
        "🎓 " + say(_LESSONS[view.phase]) if teaches else None,
        _table(roster, view) if view.period == "night1" else None,
        secrets_text(roster, view, whole=not brief and view.phase is not Phase.VOTE),
        lines(*announcements(roster, view.announcements)),
        board(roster, view),
        passing(advice) if (advice := lines(_advice(roster, view), step)) else None,
    )
    return Screen(text, keyboard([secrets_button(roster, view)]) + choices)


def how_to_talk(roster: Roster, view: View) -> str:
    return roster.say(
        "Type what you were, like “I'm a Villager”, or whom you suspect, like “{player} is lying”. "
        "The buttons work too. Tap Ready to vote.",
        player=roster.informal().name(view.computers[0]),
    )


def ending_alone(roster: Roster, view: View, ending: Screen, username: str) -> Screen:
    """A result or a stop, with what to do next."""
    say = roster.say
    lesson = "🎓 " + say("That is the whole game! Try a deck with new roles, or bring friends.")
    offers = [button("🃏 " + say("Another deck"), "decks"), add_to_group_button(say, username)]
    text = paragraphs(
        ending.text, lesson if roster.game_number == 0 and not view.stop_cause else None
    )
    return Screen(text, ending.keyboard + keyboard(offers))


def deck_menu(say: Words) -> Screen:
    decks = [button(say(words), "alone", "", name) for name, words in DECK_NAMES.items()]
    return Screen(say("Choose a deck, and I will deal at once."), grid(decks))


def _table(roster: Roster, view: View) -> str:
    say = roster.say
    return lines(
        say("Seats: {players}", players=roster.unbroken().names(view.players)),
        say("In wake order: {cards}", cards=card_list(say, view.deck)),
    )


def _advice(roster: Roster, view: View) -> str | None:
    say = roster.say
    if view.phase is Phase.VOTE:
        return say("Tap who should die. The most votes kill, if there are at least two.")
    return how_to_talk(roster, view) if view.phase is Phase.DAY else None
