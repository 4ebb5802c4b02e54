"""What a step can depend on or alter. Rounds are planned from these, without playing a night."""

from enum import Flag, auto


class Fact(Flag):
    NOTHING = 0
    ROLES = auto()
    """Who wakes as what."""
    PLAYERS_CARDS = auto()
    CENTER_CARDS = auto()
    MARKS = auto()
    CHOICES = auto()
    """What others have answered and done. Every step that asks changes it."""
    NEWS = auto()
    """What is announced. Every step depends on it."""

    CARDS = PLAYERS_CARDS | CENTER_CARDS
