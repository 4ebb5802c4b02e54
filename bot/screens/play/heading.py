"""The first line of a period's message."""

from bot.screens.markup import bold
from bot.screens.roster import Roster
from engine.game.phase import Phase
from engine.game.view import View


def phase_name(roster: Roster, view: View) -> str:
    say = roster.say
    if view.phase is Phase.DAY:
        return "☀️ " + say("Day")
    if view.phase is Phase.VOTE:
        return "🗳 " + say("Vote")
    if len(view.rounds) == 1:
        return "🌙 " + say("Night")
    return "🌙 " + say(
        "Night, round {round} of {rounds}", round=view.round, rounds=len(view.rounds)
    )


def heading(roster: Roster, view: View) -> str:
    time = roster.say.duration(view.time_left)
    if view.reminded:
        time = "⏰ " + roster.say("Time left: {time}", time=time)
    return f"{bold(phase_name(roster, view))} · {time}"
