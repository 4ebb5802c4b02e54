"""Mistakes in earlier versions of the rules, named so that an audit can excuse them."""

from collections.abc import Callable
from typing import NamedTuple

from engine.game.commands import Command
from engine.game.events import Events
from engine.game.state import State
from engine.refusals import Refusal


class Correction(NamedTuple):
    name: str
    fixed_in: int
    """The first rules version without the mistake."""
    explains: Callable[[State, Command, Events | Refusal], bool]
    """Whether the old rules gave this recorded outcome for this command."""


# A change to what `decide` gives raises RULES_VERSION and adds a line here.
CORRECTIONS: tuple[Correction, ...] = ()
