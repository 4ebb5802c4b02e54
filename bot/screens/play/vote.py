"""The vote."""

from bot.screens.markup import paragraphs, passing
from bot.screens.play.board import board
from bot.screens.play.comings import comings_and_goings
from bot.screens.play.learning import learning_buttons
from bot.screens.roster import Roster
from bot.screens.screen import Keyboard, button, grid, keyboard
from engine.game.view import View


def text(roster: Roster, view: View) -> str:
    say = roster.say
    late = (
        roster.name(player) if player in view.handed_over else roster.mention(player)
        for player in view.waiting_for
    )
    waiting = say("Waiting for: {players}", players=say.listing(late))
    return paragraphs(
        passing(say("Tap who should die. The most votes kill, if there are at least two.")),
        board(roster, view),
        comings_and_goings(roster, view),
        passing(waiting if view.waiting_for else say("Everyone has voted.")),
    )


def choices(roster: Roster, view: View) -> Keyboard:
    voter = view.secrets and view.secrets.player
    targets = [
        button(roster.label(player), "vote", roster.game, player)
        for player in view.players
        if player != voter
    ]
    return grid(targets, most_rows=5) + keyboard(learning_buttons(roster))
