"""How computers differ. A character goes with the order of joining, and so never with a card."""

from typing import NamedTuple

from engine.places import Places, Player


class Character(NamedTuple):
    """Each trait is between 0 and 1."""

    id: str
    bold: float
    """Names its vote early, and sets more traps."""
    trusting: float
    """Believes in a swap at once, and goes along with people."""
    talkative: float
    """Takes more of the chances to speak."""


CHARACTERS = (
    Character("hothead", bold=0.9, trusting=0.2, talkative=0.8),
    Character("friend", bold=0.3, trusting=0.9, talkative=0.7),
    Character("detective", bold=0.5, trusting=0.1, talkative=0.6),
    Character("mouse", bold=0.1, trusting=0.6, talkative=0.1),
    Character("joker", bold=0.8, trusting=0.7, talkative=0.9),
    Character("judge", bold=0.6, trusting=0.4, talkative=0.3),
)


def character_of(computers: Places, player: Player) -> Character:
    """`computers` is that of a `View` or an `EndedGame`."""
    if player not in computers:  # It only casts the vote of a person who has left.
        return CHARACTERS[-1]
    return CHARACTERS[computers.index(player) % len(CHARACTERS)]
