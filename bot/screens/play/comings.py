"""Who has left the table, and who waits for a seat at it."""

from bot.screens import captions
from bot.screens.markup import lines, passing
from bot.screens.roster import Roster
from bot.screens.screen import Button, button
from engine.game.view import View


def comings_and_goings(roster: Roster, view: View) -> str:
    say, queue = roster.say, queue_line(roster, view)
    gone = say(
        "A computer will cast the vote of {players}.", players=roster.names(view.handed_over)
    )
    hurry = say("Most of you are ready, so the vote starts soon. Need longer? Tap +1 min.")
    return lines(
        passing("⏳ " + hurry) if view.hurried else None,
        "🚪 " + gone if view.handed_over else None,
        queue and passing(queue),
    )


def more_button(roster: Roster) -> Button:
    return button("⋯ " + roster.say(captions.MORE), "host", roster.game)


def next_game_button(roster: Roster) -> Button:
    return button("🙋 " + roster.say(captions.NEXT_GAME), "next", roster.game)


def queue_line(roster: Roster, view: View) -> str | None:
    if not view.queue:
        return None
    return "🙋 " + roster.say(
        "In the queue for a seat: {players}", players=roster.names(view.queue)
    )
