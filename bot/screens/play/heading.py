"""The top of a period's message: its name, a line of flavor, and when it ends."""

from typing import NamedTuple

from bot.locales import N_
from bot.screens.fitting import ORNAMENT, Part
from bot.screens.flavor import flavor
from bot.screens.markup import bold, countdown, passing, time_of_day
from bot.screens.roster import Roster
from engine.game.phase import Phase
from engine.game.view import View
from engine.settings import MINUTE

_TO_THE_SECOND_WITHIN = 2 * MINUTE
_FLAVOR_RANK = ORNAMENT + 5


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


def title(roster: Roster, view: View) -> Part:
    name = bold(phase_name(roster, view))
    if view.phase is not Phase.NIGHT:
        moment = "dawn" if view.phase is Phase.DAY else "vote"
    elif view.place_of_round(view.round)[0] == 1:
        moment = "dusk" if view.dusk else "night"
    else:
        return Part(name)
    return Part(f"{name} · {flavor(roster, moment)}", _FLAVOR_RANK, name)


def clock_line(roster: Roster, view: View, time: TimeLeft) -> str:
    """It gives the time of day too, because some apps do not run a countdown."""
    say, left = roster.say, time.ends_at - time.now
    if view.last_call:
        return passing("⏰ " + bold(say("Last seconds! Tap now.")))
    if view.phase is Phase.DAY:
        # Translators: {when} is like "in 4 minutes", and {time} like "21:14".
        words = N_("The vote starts {when}, at {time}.")
    elif view.phase is Phase.VOTE:
        words = N_("The vote closes {when}, at {time}.")
    elif view.round < len(view.rounds):
        words = N_("Next round {when}, at {time}.")
    else:
        words = N_("Dawn {when}, at {time}.")
    line = say(
        words,
        when=countdown(say.from_now(left), time.ends_at),
        time=time_of_day(time.ends_at, to_the_second=left < _TO_THE_SECOND_WITHIN),
    )
    return passing(f"{'⏰' if view.reminded else '⏳'} {line}")
