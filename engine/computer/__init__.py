"""Computer players. They get a player's view and send a player's commands."""

from collections.abc import Callable

from engine.computer.characters import CHARACTERS, Character, character_of
from engine.computer.choices import night_command
from engine.computer.cues import Cue, cue_of, pause_of
from engine.computer.haste import hasty_line, hasty_vote
from engine.computer.notes import Memory
from engine.computer.talk import line_for
from engine.computer.voting import considered_vote
from engine.game.commands import Command, Vote
from engine.game.phase import Phase
from engine.game.view import View

__all__ = [
    "CHARACTERS",
    "Character",
    "character_of",
    "has_move",
    "hasty_command",
    "next_command",
    "pause_before",
]


def has_move(view: View) -> bool:
    """Whether this is a computer's view, and it has something to do or to say."""
    return pause_before(view) is not None


def pause_before(view: View) -> int | None:
    """Milliseconds from the last statement, or from dawn, to this computer's next command.

    None if it has none, and 0 outside the day. It costs no reasoning, and follows from public facts
    and the character alone. The shortest pause goes first, and then all are asked again.
    """
    secrets = view.secrets
    if secrets is None or secrets.key is None:
        return None
    if view.phase is Phase.DAY:
        # One that stands in for a person who has left votes for them, and never speaks for them.
        cue = cue_of(view, secrets.player) if secrets.player in view.computers else None
        return pause_of(view, cue) if cue else None
    if view.phase is Phase.NIGHT:
        return 0 if secrets.choice is None or secrets.look_waiting else None
    return 0 if view.phase is Phase.VOTE and secrets.player in view.waiting_for else None


def next_command(view: View, at: int) -> Command | None:
    """What the computer does next. The same view always gives the same command."""
    return _command(view, at, line_for, considered_vote)


def hasty_command(view: View, at: int) -> Command | None:
    """Like `next_command`, and as sure to be legal, but it takes next to no time."""
    return _command(view, at, hasty_line, hasty_vote)


def _command(
    view: View,
    at: int,
    speak: Callable[[View, Memory, Cue, int], Command],
    vote: Callable[[View, Memory, int], Vote],
) -> Command | None:
    secrets = view.secrets
    if secrets is None or secrets.key is None:
        return None
    if view.phase is Phase.DAY:
        cue = cue_of(view, secrets.player)
        return speak(view, Memory.of(secrets), cue, at) if cue else None
    if not has_move(view):
        return None
    if view.phase is Phase.VOTE:
        return vote(view, Memory.of(secrets), at)
    return night_command(view, secrets, at)
