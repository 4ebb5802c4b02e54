"""A leaderboard keeps only those who can be shown on it before they play again.

They are its leaders, and all who have as many wins as the last of these: a leader who loses a game
falls behind such a person. Wins never go down, so nobody with fewer can rise without playing.
"""

from collections.abc import Iterable
from datetime import UTC, datetime
from typing import ClassVar, Literal, NamedTuple, Self

from pydantic import Field

from engine.settings import SECOND
from engine.stored import Stored

LEADERS = 10
EVENING_LEADERS = 25

Span = Literal["week", "month", "all"]
_CALENDAR: dict[Span, str] = {"week": "%G-W%V", "month": "%Y-%m", "all": "all"}
SPANS = tuple(_CALENDAR)


def board_name(span: Span, at: int) -> str:
    """Such as 2027-W02 or 2027-01. Weeks begin on Monday, and all days at midnight UTC."""
    return datetime.fromtimestamp(at / SECOND, UTC).strftime(_CALENDAR[span])


class Score(NamedTuple):
    wins: int = 0
    games: int = 0
    since: int = 0
    """The game of the board, counted from 1, in which these wins were reached."""

    def plus(self, won: bool, number: int) -> "Score":
        since = number if won or not self.games else self.since
        return Score(self.wins + 1 if won else self.wins, self.games + 1, since)


class Leader(NamedTuple):
    user: int
    label: str
    score: Score


class Leaderboard(Stored):
    places: ClassVar[int] = LEADERS

    name: str
    games: int = 0
    team_wins: dict[str, int] = Field(default_factory=dict)
    leaders: tuple[Leader, ...] = ()

    def plus(self, winning_teams: Iterable[str], players: Iterable[Leader]) -> Self:
        """After one more game, whose players now have these scores."""
        wins = {team: self.team_wins.get(team, 0) + 1 for team in winning_teams}
        after = {"games": self.games + 1, "team_wins": self.team_wins | wins}
        return self.model_copy(update=after).among((*self.leaders, *players))

    def among(self, everyone: Iterable[Leader]) -> Self:
        """With its leaders chosen afresh. Of two entries for one person, the later counts."""
        by_user = {each.user: each for each in everyone}
        ranked = sorted(by_user.values(), key=_rank)
        fewest_wins = min((each.score.wins for each in ranked[: self.places]), default=0)
        kept = tuple(each for each in ranked if each.score.wins >= fewest_wins)
        return self.model_copy(update={"leaders": kept})

    @property
    def ranking(self) -> list[Leader]:
        """The best first. Only the first `places` are sure to be the best of all."""
        return sorted(self.leaders, key=_rank)


class EveningBoard(Leaderboard):
    """Has room for a full table and its queue."""

    places: ClassVar[int] = EVENING_LEADERS


def _rank(leader: Leader) -> tuple[int, ...]:
    """Most wins, then fewest games, then whoever got there first."""
    return -leader.score.wins, leader.score.games, leader.score.since, leader.user
