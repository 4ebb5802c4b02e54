"""A round of the night."""

from bot.screens import captions
from bot.screens.markup import lines, paragraphs
from bot.screens.notes import announcements
from bot.screens.roster import Roster
from bot.screens.screen import Keyboard, button, grid, keyboard
from engine.game.view import View


def text(roster: Roster, view: View) -> str:
    say = roster.say
    if view.round == 1:
        advice = say("Tap My card. Only you see it, and it says what to do.")
    else:
        advice = say("Tap My card again: you may have news, or more to do.")
    return paragraphs(
        advice,
        say("Seats: {players}", players=roster.mentions(view.players)),
        lines(*announcements(roster, view.announcements)),
    )


def choices(roster: Roster, view: View) -> Keyboard:
    say, game = roster.say, roster.game
    words = view.rules.extra_answers(view.deck)
    players, center, other = (
        [button(roster.label(place), "pick", game, view.round, place) for place in places]
        for places in (view.players, view.center, words)
    )
    skip = button(say(captions.SKIP), "act", game, view.round)
    return grid(players) + keyboard(center, other, [skip])
