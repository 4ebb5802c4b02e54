"""The game's rules, as pure functions over immutable values."""

from engine.scenario import ScenarioError, judge

__all__ = ["ScenarioError", "judge"]
