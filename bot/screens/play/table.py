"""The message that the whole table sees."""

from bot.screens import captions
from bot.screens.markup import lines
from bot.screens.play import day, night, vote
from bot.screens.play.heading import heading
from bot.screens.roster import Roster
from bot.screens.screen import Screen, button
from engine.game.phase import Phase
from engine.game.view import View

PHASES = {Phase.NIGHT: night, Phase.DAY: day, Phase.VOTE: vote}


def table_screen(roster: Roster, view: View) -> Screen:
    body = PHASES[view.phase].text(roster, view)
    say = roster.say
    if view.phase is Phase.NIGHT:
        look = button(
            "🃏 " + say(captions.MY_CARD), "hand", roster.game, view.period, style="primary"
        )
    else:
        look = button(
            "👁 " + say(captions.WHAT_I_SAW), "hand", roster.game, view.period, style="primary"
        )
    return Screen(
        lines(heading(roster, view), body), ((look,), *PHASES[view.phase].choices(roster, view))
    )
