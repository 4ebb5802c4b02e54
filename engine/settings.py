"""The house rules that a game is dealt with, and the lengths of time that follow from them."""

from typing import Annotated, Literal

from pydantic import Field

from engine.stored import Stored

# The engine counts time in milliseconds.
SECOND = 1000
MINUTE = 60 * SECOND
LONGEST_SECONDS = 24 * 3600

Pace = Literal["quick", "normal", "relaxed"]
PACES: dict[Pace, float] = {"quick": 0.5, "normal": 1, "relaxed": 2}

Seconds = Annotated[int, Field(ge=1, le=LONGEST_SECONDS)]


class Settings(Stored):
    night_seconds: Seconds = 45
    day_seconds: Seconds = 300
    vote_seconds: Seconds = 45
    pace: Pace = "normal"
    lone_wolf: bool = True
    random_drunk: bool = False
    early_dawn: bool = False

    def paced(self, seconds: float) -> int:
        """How long a phase set to `seconds` lasts at this pace, in whole seconds' milliseconds."""
        return min(max(int(seconds * PACES[self.pace] + 0.5), 1), LONGEST_SECONDS) * SECOND
