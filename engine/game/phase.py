"""Where a game stands."""

from enum import StrEnum


class Phase(StrEnum):
    UNOPENED = "unopened"
    LOBBY = "lobby"
    NIGHT = "night"
    DAY = "day"
    VOTE = "vote"
    FINISHED = "finished"
    STOPPED = "stopped"

    @property
    def ended(self) -> bool:
        return self in (Phase.FINISHED, Phase.STOPPED)
