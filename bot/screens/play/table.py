"""The message that the whole table sees."""

from bot.screens import captions
from bot.screens.markup import paragraphs
from bot.screens.play import day, night, vote
from bot.screens.play.comings import more_button, next_game_button
from bot.screens.play.heading import TimeLeft, heading
from bot.screens.roster import Roster
from bot.screens.screen import Button, Screen, button, keyboard
from engine.game.phase import Phase
from engine.game.view import View

PHASES = {Phase.NIGHT: night, Phase.DAY: day, Phase.VOTE: vote}


def table_screen(
    roster: Roster, view: View, time: TimeLeft | None = None, *, offers_panel: bool = True
) -> Screen:
    say, game, phase = roster.say, roster.game, PHASES[view.phase]
    own = [
        secrets_button(roster, view),
        button("🎛 " + say(captions.MY_PANEL), "panel", game) if offers_panel else None,
    ]
    *rows, last = phase.choices(roster, view)
    return Screen(
        paragraphs(heading(roster, view, time), phase.text(roster, view)),
        keyboard([*own, more_button(roster)], *rows, [*last, next_game_button(roster)]),
    )


def secrets_button(roster: Roster, view: View) -> Button:
    say, at_night = roster.say, view.phase is Phase.NIGHT
    look = "🃏 " + say(captions.MY_CARD) if at_night else "👁 " + say(captions.WHAT_I_SAW)
    return button(look, "hand", roster.game, view.period, style="primary")
