"""Running totals for each group and each person, so that showing them takes one read."""

from collections.abc import Mapping
from typing import NamedTuple, TypeVar

from pydantic import Field

from engine.settings import MINUTE
from engine.stored import Stored
from eventstore.log.records import GameRecord
from eventstore.scores.feed import PlayerResult, Summary

K = TypeVar("K")

EVENING_BREAK = 6 * 60 * MINUTE
"""After this long without a game, a table's running score starts again."""


class Tally(NamedTuple):
    wins: int = 0
    games: int = 0

    def plus(self, won: bool) -> "Tally":
        return Tally(self.wins + won, self.games + 1)


class Evening(Stored):
    last_at: int = 0
    games: int = 0
    players: dict[int, Tally] = Field(default_factory=dict)


class GroupScores(Stored):
    games: int = 0
    team_wins: dict[str, int] = Field(default_factory=dict)
    players: dict[int, Tally] = Field(default_factory=dict)
    labels: dict[int, str] = Field(default_factory=dict)
    evenings: dict[int, Evening] = Field(default_factory=dict)
    """By topic, 0 for none. So is `last_games`."""
    last_games: dict[int, str] = Field(default_factory=dict)

    def plus(self, summary: Summary, record: GameRecord) -> "GroupScores":
        topic = record.topic or 0
        last_games = self.last_games | {topic: summary.game}
        if not summary.results:
            return self.model_copy(update={"last_games": last_games})
        people = {alias: record.members[alias] for alias in summary.results}
        results = {m.user: summary.results[alias].won for alias, m in people.items() if m.user}
        winning = {result.team for result in summary.results.values() if result.won}
        evening = self.evenings.get(topic, Evening())
        if summary.ended_at - evening.last_at > EVENING_BREAK:
            evening = Evening()
        evening = Evening(
            last_at=summary.ended_at,
            games=evening.games + 1,
            players=_tallied(evening.players, results),
        )
        return GroupScores(
            games=self.games + 1,
            team_wins=self.team_wins
            | {team: self.team_wins.get(team, 0) + 1 for team in sorted(winning)},
            players=_tallied(self.players, results),
            labels=self.labels | {m.user: m.label for m in people.values() if m.user and m.label},
            evenings=self.evenings | {topic: evening},
            last_games=last_games,
        )


class PlayerScores(Stored):
    total: Tally = Tally()
    by_card: dict[str, Tally] = Field(default_factory=dict)
    by_team: dict[str, Tally] = Field(default_factory=dict)
    streak: int = 0
    best_streak: int = 0
    achievements: dict[str, int] = Field(default_factory=dict, alias="feats")
    last_game: str | None = None

    def plus(self, game: str, result: PlayerResult | None) -> "PlayerScores":
        if result is None:
            return self.model_copy(update={"last_game": game})
        streak = self.streak + 1 if result.won else 0
        return PlayerScores(
            total=self.total.plus(result.won),
            by_card=_tallied(self.by_card, {result.card: result.won}),
            by_team=_tallied(self.by_team, {result.team: result.won}),
            streak=streak,
            best_streak=max(streak, self.best_streak),
            achievements=self.achievements
            | {
                achievement: self.achievements.get(achievement, 0) + 1
                for achievement in result.achievements
            },
            last_game=game,
        )


def _tallied(tallies: dict[K, Tally], results: Mapping[K, bool]) -> dict[K, Tally]:
    return tallies | {key: tallies.get(key, Tally()).plus(won) for key, won in results.items()}
