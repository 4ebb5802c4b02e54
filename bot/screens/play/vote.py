"""The vote."""

from bot.screens.markup import paragraphs
from bot.screens.roster import Roster
from bot.screens.screen import Keyboard, button, grid
from engine.game.view import View


def text(roster: Roster, view: View) -> str:
    say = roster.say
    return paragraphs(
        say("Tap who should die. The most votes kill, if there are at least two."),
        say("Waiting for: {players}", players=roster.mentions(view.waiting_for))
        if view.waiting_for
        else say("Everyone has voted."),
    )


def choices(roster: Roster, view: View) -> Keyboard:
    return grid(
        [button(roster.label(player), "vote", roster.game, player) for player in view.players]
    )
