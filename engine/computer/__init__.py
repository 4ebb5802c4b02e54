"""Computer players. They get a player's view and send a player's commands."""

from random import Random

from engine.computer.characters import CHARACTERS, Character, character_of
from engine.computer.choices import night_choice
from engine.computer.stories import story_to_tell
from engine.computer.voting import choose_vote
from engine.game.commands import Act, Claim, Command, Look, Ready, Vote
from engine.game.phase import Phase
from engine.game.view import View
from engine.settings import SECOND

__all__ = ["CHARACTERS", "Character", "character_of", "has_move", "next_command", "pause_before"]


def has_move(view: View) -> bool:
    """Whether this is a computer's view, and the table is waiting for it."""
    secrets = view.secrets
    if secrets is None or secrets.key is None:
        return False
    if view.phase is Phase.NIGHT:
        return secrets.choice is None or secrets.look_waiting
    return view.phase in (Phase.DAY, Phase.VOTE) and secrets.player in view.waiting_for


def pause_before(view: View) -> int | None:
    """Milliseconds from the last statement, or from dawn, to this computer's next command.

    None if it has none, and 0 outside the day. It costs no reasoning, and follows from public facts
    and the character alone. The shortest pause goes first, and then all are asked again.
    """
    if view.secrets is None or not has_move(view):
        return None
    if view.phase is not Phase.DAY or view.secrets.player in view.claims:
        return 0
    return round(SECOND * (8 - 5 * character_of(view.computers, view.secrets.player).bold))


def next_command(view: View, at: int) -> Command | None:
    """What the computer does now. The same view always gives the same command."""
    secrets = view.secrets
    if secrets is None or not has_move(view):
        return None
    me, random = secrets.player, Random(f"{secrets.key}:{view.period}")
    if secrets.look_waiting:
        return Look(at=at, player=me, round=view.round)
    if view.phase is Phase.NIGHT:
        places = night_choice(view.players, secrets, random)
        return Act(at=at, player=me, round=view.round, places=places)
    if view.phase is Phase.VOTE:
        target, motive = choose_vote(view, secrets, random)
        return Vote(at=at, player=me, target=target, motive=motive)
    if me in view.claims:
        return Ready(at=at, player=me)
    return Claim(at=at, player=me, story=story_to_tell(view, secrets, random))
