"""The day's talk as lines, a statement as it is reported, and a line to say as a button."""

import re

from bot.locales import N_
from bot.screens.lines import Line, goes_without_saying
from bot.screens.markup import bold, visible
from bot.screens.roster import Roster, a_card
from engine.game.commands import Say
from engine.game.statements import Statement
from engine.game.view import View
from engine.places import Player

_COLON = re.compile("[:：]")
_LONGEST = 4000

_REPORTS = {
    "ask": ("❓", N_("{player} questions {target}.")),
    "accuse": ("👉", N_("{player} accuses {target}.")),
    "vouch": ("🤝", N_("{player} vouches for {target}.")),
    "deny": ("🙅", N_("{player} denies what {target} says.")),
    "intend": ("🗳", N_("{player} means to vote for {target}.")),
    "holds": ("🃏", N_("{player} thinks that {target} is {card} now.")),
    "tie": ("⚖️", N_("{player} proposes a tie between {target} and {second}.")),
    "agree": ("👍", N_("{player} agrees with {target}.")),
    "disagree": ("👎", N_("{player} disagrees with {target}.")),
}
_REPORTS_WITH_NO_TARGET = {
    "ask": N_("{player} asks the table."),
    "deny": N_("{player} denies everything."),
    "intend": N_("{player} wants nobody to die."),
}
_CAPTIONS = {
    # Translators: this and the next ones are buttons. Each is a line that a player says.
    "accuse": N_("{player} is lying"),
    "deny": N_("Not true, {player}"),
    "intend": N_("I'm voting for {player}"),
    "dealt": N_("{player}, what were you?"),
    "saw": N_("{player}, what did you see?"),
    "why": N_("Why, {player}?"),
}
_CAPTIONS_TO_ALL = {
    "moved": N_("Was my card moved?"),
    "opinion": N_("Who do you suspect?"),
    "intend": N_("Let's vote in a circle"),
}


def lines_of_talk(roster: Roster, view: View, start: int = 0) -> list[str]:
    """From that statement on. A person's claim has no line, since the board shows it."""
    found = []
    for number, said in enumerate(view.statements[start:], start):
        if goes_without_saying(view.statements, number, view.computers):
            continue
        if _is_overtaken(view, number):
            continue
        if said.player in view.computers:
            speaker = bold(roster.name(said.player))
            found.append(roster.say.labelled(speaker, Line(roster, view, number).words()))
        elif said.kind in _REPORTS and not said.overheard:
            found.append(report(roster, said))
    return found


def _is_overtaken(view: View, number: int) -> bool:
    """Whether a call for a first claim has been met, and a computer's line has followed.

    Lines wait for their turn in the chat, so it could show up below the claim that it asks for.
    """
    said, statements = view.statements[number], view.statements
    if not (said.kind == "ask" and said.reason and said.reason.kind == "silent"):
        return False
    later = range(number + 1, len(statements))
    met = [n for n in later if statements[n].player == said.target and statements[n].story]
    return bool(met) and any(
        statements[n].player in view.computers
        and not goes_without_saying(statements, n, view.computers)
        for n in later
    )


def speakers_of(roster: Roster, view: View, message: str) -> list[Player]:
    """The computers that have a line in the text of a message."""
    openings = {visible(_COLON.split(line)[0], _LONGEST) for line in message.splitlines()}
    return [player for player in view.computers if roster.label(player) in openings]


def report(roster: Roster, remark: Statement) -> str:
    emoji, text = _REPORTS[remark.kind]
    say, player = roster.say, roster.name(remark.player)
    card = remark.card and a_card(say, remark.card)
    if remark.kind == "deny" and card:
        return f"{emoji} " + say("{player} denies being {card}.", player=player, card=card)
    if remark.target is None:
        return f"{emoji} {say(_REPORTS_WITH_NO_TARGET[remark.kind], player=player)}"
    target, second = roster.name(remark.target), remark.second and roster.name(remark.second)
    if remark.kind != "tie" and second:
        target = roster.names(dict.fromkeys((remark.target, remark.second)))
    if remark.target == remark.player and remark.kind == "holds":
        return f"{emoji} " + say("{player} claims to be {card} now.", player=player, card=card)
    return f"{emoji} {say(text, player=player, target=target, second=second, card=card)}"


def caption_of(roster: Roster, line: Say) -> str:
    """For the button that says one of the lines of `worth_saying`."""
    key = line.question.kind if line.question else line.kind
    if line.target is None:
        return roster.say(_CAPTIONS_TO_ALL[key])
    return roster.say(_CAPTIONS[key], player=roster.informal().name(line.target))
