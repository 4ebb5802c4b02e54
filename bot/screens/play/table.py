"""The message that the whole table sees."""

from collections.abc import Sequence

from bot.screens.buttons import (
    help_button,
    more_button,
    offered_buttons,
    panel_button,
    table_buttons,
)
from bot.screens.fitting import fitted
from bot.screens.limits import most_lines
from bot.screens.play import day, night, vote
from bot.screens.play.heading import TimeLeft, clock_line, title
from bot.screens.roster import Roster
from bot.screens.screen import Screen, keyboard
from bot.table import actions as act
from bot.table.model import Table
from engine.game.phase import Phase

PHASES = {Phase.NIGHT: night, Phase.DAY: day, Phase.VOTE: vote}


def table_screen(
    roster: Roster, table: Table, time: TimeLeft, talk: Sequence[str] = (), *, is_deaf: bool = False
) -> Screen:
    """`talk` is the day's lines that have not been posted, for the vote to end with.

    `is_deaf` has the day say how to make the bot hear plain messages.
    """
    view, phase = table.view, PHASES[table.view.phase]
    *above, last = phase.text(roster, table, [title(roster, view), clock_line(roster, view, time)])
    tip = day.hearing_tip(roster) if is_deaf and view.phase is Phase.DAY else None
    text = fitted(*above, [*last, tip, vote.last_words(talk)], most_lines=most_lines(table))
    own_screen = table_buttons(roster) or [panel_button(roster)]
    queue = offered_buttons(roster, table, act.Queue) if view.phase is Phase.DAY else []
    return Screen(
        text,
        keyboard([*offered_buttons(roster, table, act.ShowCard), *own_screen])
        + phase.keys(roster, table, [help_button(roster), *queue, more_button(roster)]),
    )
