"""The house rules that a game is dealt with, and the lengths of time that follow from them."""

from typing import Annotated, Literal

from pydantic import Field

from engine.stored import Stored

# The engine counts time in milliseconds.
SECOND = 1000
MINUTE = 60 * SECOND
HOUR = 60 * MINUTE
LONGEST_SECONDS = 24 * 3600

Pace = Literal["quick", "normal", "relaxed", "all_day"]
Level = Literal["easy", "normal", "hard"]

_FACTORS: dict[Pace, float] = {"quick": 0.5, "relaxed": 2}

# The pace "all_day" has times of its own, which make a working day.
ALL_DAY_NIGHT = 2 * HOUR
_ALL_DAY_DAY = 4 * HOUR
_ALL_DAY_VOTE = 2 * HOUR

Seconds = Annotated[int, Field(ge=1, le=LONGEST_SECONDS)]


class Settings(Stored):
    night_seconds: Seconds = 45
    day_seconds: Seconds = 300
    vote_seconds: Seconds = 45
    pace: Pace = "normal"
    lone_wolf: bool = True
    random_drunk: bool = False
    early_dawn: bool = False
    level: Annotated[Level, Field(exclude_if=lambda level: level == "hard")] = "hard"
    """How well the computers play. No rule reads it."""

    @property
    def day_length(self) -> int:
        return _ALL_DAY_DAY if self.pace == "all_day" else self.paced(self.day_seconds)

    @property
    def vote_length(self) -> int:
        return _ALL_DAY_VOTE if self.pace == "all_day" else self.paced(self.vote_seconds)

    def paced(self, seconds: float) -> int:
        """How long a phase set to `seconds` lasts at this pace, in whole seconds' milliseconds."""
        factor = _FACTORS.get(self.pace, 1)
        return min(max(int(seconds * factor + 0.5), 1), LONGEST_SECONDS) * SECOND
