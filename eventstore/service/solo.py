"""Rations games in private chats, which anybody can start."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from cachetools import TTLCache

from engine.settings import MINUTE
from eventstore.scores.batch import member_key
from eventstore.service.clock import Clock
from eventstore.service.games import Change, Games
from eventstore.service.groups import Groups
from eventstore.service.handle import GameHandle
from eventstore.stores.port import RecordKind, Store

_REMEMBERED_PEOPLE = 100_000


class NoRoom(Exception):
    """As many people play alone as may."""


class SoloGames:
    def __init__(self, store: Store, games: Games, groups: Groups, clock: Clock) -> None:
        self._store = store
        self._games = games
        self._groups = groups
        self._playing: set[int] = set()
        self._opening: set[int] = set()
        self._turned_away: TTLCache[int, None] = TTLCache(
            _REMEMBERED_PEOPLE, MINUTE, timer=clock.now
        )
        games.listeners.append(self._game_changed)

    def __len__(self) -> int:
        return len(self._playing) + len(self._opening - self._playing)

    @contextmanager
    def place(self, user: int, most: int | None) -> Iterator[None]:
        """Holds a place while their game is opened, so that no two people take the last one."""
        if user in self._opening or user in self._playing:  # They asked in two topics at once.
            raise NoRoom
        if most is not None and len(self) >= most:
            self._turned_away[user] = None
            raise NoRoom
        self._turned_away.pop(user, None)
        self._opening.add(user)
        try:
            yield
        finally:
            self._opening.remove(user)

    def was_turned_away(self, user: int) -> bool:
        """Within the last minute."""
        return user in self._turned_away

    async def has_played_in(self, user: int, chats: Iterable[int]) -> bool:
        """Whether they hold a card in one of these groups, or have a score there."""
        groups = {await self._groups.in_chat(chat) for chat in chats}
        if any(game.dealt and game.record.group in groups for game in self._games.seating(user)):
            return True
        keys = [member_key(group, user) for group in groups]
        return any(await self._store.get(RecordKind.MEMBER_SCORES, keys))

    def _game_changed(self, game: GameHandle, change: Change) -> None:
        if not game.record.private:
            return
        if self._games.in_group(game.record.group):
            self._playing.add(game.record.group)
        else:
            self._playing.discard(game.record.group)
