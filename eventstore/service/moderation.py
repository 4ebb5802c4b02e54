"""Carries out the operator's orders in the running bot."""

import asyncio
import logging
from functools import partial

from engine.game.phase import Phase
from eventstore.concurrency.tasks import Tasks
from eventstore.service.games import Change, Games
from eventstore.service.groups import Groups
from eventstore.service.handle import GameHandle
from eventstore.service.orders import revision, standing_orders, stop_key
from eventstore.service.progress import Progress
from eventstore.stores.port import Put, RecordKind, Store, StoreDamaged

_CHECK_SECONDS = 2

log = logging.getLogger(__name__)


class Moderation:
    def __init__(
        self, store: Store, games: Games, groups: Groups, progress: Progress, tasks: Tasks
    ) -> None:
        self._store = store
        self._games = games
        self._groups = groups
        self._progress = progress
        self._tasks = tasks
        self._revision: bytes | None = None
        self._blocked: set[int] = set()
        self._stops: frozenset[str] = frozenset()
        games.listeners.append(self._game_changed)

    def blocks(self, *chats_or_people: int | None) -> bool:
        return not self._blocked.isdisjoint(chats_or_people)

    async def read_orders(self) -> bool:
        """Returns whether any is new."""
        try:
            latest = await revision(self._store)
        except StoreDamaged as damage:
            if self._revision != b"damaged":
                log.error("the operator's orders cannot be read: %s", damage)
            latest = b"damaged"
        if latest == self._revision:
            return False
        orders = await standing_orders(self._store)
        blocked = set(orders.blocked)
        # A group that has become a supergroup is blocked under both of its ids.
        for chat in (each for each in orders.blocked if each < 0):
            blocked |= {await self._groups.in_chat(chat), await self._groups.chat_of(chat)}
        self._revision, self._blocked, self._stops = latest, blocked, orders.stops
        return True

    async def keep_obeying(self) -> None:
        while True:
            for game_id in self._stops:
                await self._progress.halt(game_id)
                await self._store.commit([Put(RecordKind.ORDERS, stop_key(game_id), None)])
            for game in self._games:
                self._game_changed(game, Change.LOADED)
            while True:
                await asyncio.sleep(_CHECK_SECONDS)
                if await self.read_orders():
                    break

    def _game_changed(self, game: GameHandle, change: Change) -> None:
        """A lobby may have been opening as the order came, so each change is checked."""
        if not self._blocked or game.phase.ended:
            return
        if self.blocks(game.record.group) or self._to_unseat(game):
            self._tasks.refresh(f"blocks in {game.record.named}", partial(self._enforce, game.id))

    async def _enforce(self, game_id: str) -> None:
        if game := self._games.get(game_id):
            if self.blocks(game.record.group):
                await self._progress.abandon(game_id)
            for user in self._to_unseat(game):
                await self._games.excuse(game_id, user)

    def _to_unseat(self, game: GameHandle) -> list[int]:
        """After the deal they keep their card, and the game goes on as if they were away."""
        seated = game.players if game.phase is Phase.LOBBY else ()
        # The queue is first, or one of them could be given the seat of another.
        users = (game.record.members[player].user for player in (*game.queue, *seated))
        return [user for user in users if user and self.blocks(user)]
