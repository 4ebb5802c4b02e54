"""The top of a period's message: its name, a line of flavor, and the time that is left."""

from typing import NamedTuple

from bot.screens.flavor import flavor
from bot.screens.markup import bold, countdown, lines, passing
from bot.screens.roster import Roster
from engine.game.phase import Phase
from engine.game.view import View


class TimeLeft(NamedTuple):
    """In milliseconds."""

    now: int
    ends_at: int


def phase_name(roster: Roster, view: View) -> str:
    say = roster.say
    if view.phase is Phase.DAY:
        return "☀️ " + say("Day")
    if view.phase is Phase.VOTE:
        return "🗳 " + say("Vote")
    number, count = view.place_of_round(view.round)
    if view.dusk:
        several = say("Dusk, round {round} of {rounds}", round=number, rounds=count)
        return "🌆 " + (several if count > 1 else say("Dusk"))
    several = say("Night, round {round} of {rounds}", round=number, rounds=count)
    return "🌙 " + (several if count > 1 else say("Night"))


def heading(roster: Roster, view: View, time: TimeLeft | None) -> str:
    title = bold(phase_name(roster, view))
    if view.phase is not Phase.NIGHT:
        title += " · " + flavor(roster, "dawn" if view.phase is Phase.DAY else "vote")
    elif view.place_of_round(view.round)[0] == 1:
        title += " · " + flavor(roster, "dusk" if view.dusk else "night")
    return lines(title, clock_line(roster, view, time))


def clock_line(roster: Roster, view: View, time: TimeLeft | None) -> str:
    """With no `time`, it gives the period's whole length."""
    say = roster.say
    if time:
        when = countdown(say.from_now(time.ends_at - time.now), time.ends_at)
    else:
        when = say.from_now(view.length)
    if view.phase is Phase.DAY:
        # Translators: {when} is like "in 4 minutes".
        line = say("The vote starts {when}.", when=when)
    elif view.phase is Phase.VOTE:
        line = say("The vote closes {when}.", when=when)
    elif view.round < len(view.rounds):
        line = say("The next round starts {when}.", when=when)
    else:
        line = say("Dawn comes {when}.", when=when)
    return passing(f"{'⏰' if view.reminded else '⏳'} {line}")
