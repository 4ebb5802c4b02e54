"""Rules that hold only in a game with certain cards."""

from dataclasses import dataclass

from engine.night.marks import Mark
from engine.night.steps import Step
from engine.role import Role
from engine.verdict.stages import Stage


@dataclass(frozen=True, eq=False, kw_only=True)
class Variant:
    cards: tuple[Role, ...]
    """It holds if any of these is in the game, even in the center."""
    roles: tuple[Role, ...] = ()
    """These stand in for the ruleset's roles of the same ids."""
    steps: tuple[Step, ...] = ()
    """Steps that wake everyone."""
    stages: tuple[Stage, ...]
    marks: tuple[Mark, ...] = ()
    """Everyone starts with the first."""
