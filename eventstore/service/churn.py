"""Slows down a group that opens and stops games without end."""

from cachetools import TTLCache

from engine.game.phase import Phase
from engine.settings import MINUTE
from eventstore.service.clock import Clock
from eventstore.service.games import Change, Games
from eventstore.service.handle import GameHandle

FREE_STOPS = 6
FORGIVEN_AFTER = 2 * MINUTE
_REMEMBERED_GROUPS = 100_000


class Churn:
    """Each stopped game counts against its group, and one is forgiven every two minutes."""

    def __init__(self, games: Games, clock: Clock) -> None:
        self._clock = clock
        self._all_forgiven_at: TTLCache[int, int] = TTLCache(
            _REMEMBERED_GROUPS, (FREE_STOPS + 1) * FORGIVEN_AFTER, timer=clock.now
        )
        games.listeners.append(self._game_changed)

    def wait(self, group: int) -> int:
        """How many milliseconds the group must wait before it opens another game."""
        owed = self._all_forgiven_at.get(group, 0) - self._clock.now()
        return min(max(owed - FREE_STOPS * FORGIVEN_AFTER, 0), FORGIVEN_AFTER)

    def _game_changed(self, game: GameHandle, change: Change) -> None:
        group = game.record.group
        if change is Change.ENDED and game.phase is Phase.STOPPED:
            since = max(self._all_forgiven_at.get(group, 0), self._clock.now())
            self._all_forgiven_at[group] = since + FORGIVEN_AFTER
