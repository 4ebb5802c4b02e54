"""The mistakes that computers make below their best. They are a person's, and never mere chance."""

from random import Random
from typing import NamedTuple

from engine.computer.hearing import Account
from engine.game.claims import MOVING, Story
from engine.settings import Level
from engine.stories.telling import Lineup


class Mistakes(NamedTuple):
    forgets_swaps: float
    """How often a swap that somebody has told of is left out of the reckoning."""
    credits_second: float
    """What the word of the second to claim a card is worth, against that of the first."""
    lies_blindly: float
    """How often a liar takes any card that nobody has claimed, and not the likeliest spare one."""


MISTAKES: dict[Level, Mistakes] = {
    "easy": Mistakes(forgets_swaps=0.75, credits_second=0.02, lies_blindly=1),
    "normal": Mistakes(forgets_swaps=0.25, credits_second=0.3, lies_blindly=0.4),
    "hard": Mistakes(forgets_swaps=0, credits_second=1, lies_blindly=0),
}


def forgets_swap(lineup: Lineup, account: Account) -> bool:
    """Whether the computers forget this account's swap. If one does, all do, all day."""
    rate, story = MISTAKES[lineup.settings.level].forgets_swaps, account.story
    if not rate or not story or not any(detail.kind in MOVING for detail in story.details):
        return False
    return Random(f"{lineup.players} {account.player} {story.places}").random() < rate


def as_forgotten(account: Account) -> Account:
    """What is remembered of a forgotten story: its role."""
    return account._replace(story=account.story and Story(role=account.story.role), echoes=0)
