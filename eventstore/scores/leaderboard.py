"""A leaderboard keeps only its leaders, so its size does not depend on how many have played.

That loses nothing, because a rank depends only on the number of wins and on when it was reached.
A game can therefore lift its own players onto the board, and never anybody else.
"""

from collections.abc import Iterable
from datetime import UTC, datetime
from typing import Literal, NamedTuple, Self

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
        return Score(self.wins + won, self.games + 1, since)


class Leader(NamedTuple):
    user: int
    label: str
    score: Score


class Leaderboard(Stored):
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
        ranked = sorted(by_user.values(), key=lambda x: (-x.score.wins, x.score.since, x.user))
        return self.model_copy(update={"leaders": tuple(ranked[: self._places(ranked)])})

    @property
    def ranking(self) -> list[Leader]:
        """As it is shown: of two with the same wins, the one who needed fewer games is first."""
        return sorted(self.leaders, key=lambda each: (-each.score.wins, each.score.games))

    def _places(self, ranked: list[Leader]) -> int:
        return LEADERS


class EveningBoard(Leaderboard):
    """Has room for a full table and its queue, and for all who share the lead, however many."""

    def _places(self, ranked: list[Leader]) -> int:
        champions = sum(0 < each.score.wins == ranked[0].score.wins for each in ranked)
        return max(EVENING_LEADERS, champions)
