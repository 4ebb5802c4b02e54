"""Counts each ended game into the scores exactly once, and can count them all again."""

import asyncio
import logging
from collections.abc import Callable, Iterator

from eventstore.log.chain import BadEntry
from eventstore.log.projector import Game, project
from eventstore.log.records import GameRecord, fetch, stored
from eventstore.scores.feed import FEED, Summary, read_feed, summarize
from eventstore.scores.totals import GroupScores, PlayerScores
from eventstore.stores.port import Append, Put, RecordKind, Store, StoreDamaged

_SCORED = b"scored"
_PUTS_PER_WRITE = 500

log = logging.getLogger(__name__)


class _Totals:
    """Some of the score records, in memory."""

    def __init__(self) -> None:
        self.groups: dict[int, GroupScores] = {}
        self.players: dict[int, PlayerScores] = {}

    def add(self, summary: Summary, record: GameRecord) -> None:
        if not summary.dealt_to:
            return
        group = self.groups.get(record.group, GroupScores())
        self.groups[record.group] = group.plus(summary, record)
        for alias in summary.dealt_to:
            if user := record.members[alias].user:
                player = self.players.get(user, PlayerScores())
                self.players[user] = player.plus(summary.game, summary.results.get(alias))

    def puts(self) -> Iterator[Put]:
        yield from (stored(RecordKind.GROUP_SCORES, *item) for item in self.groups.items())
        yield from (stored(RecordKind.PLAYER_SCORES, *item) for item in self.players.items())


class Scorekeeper:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._writing = asyncio.Lock()

    async def of_group(self, group: int) -> GroupScores:
        return (
            await fetch(self._store, RecordKind.GROUP_SCORES, group, GroupScores) or GroupScores()
        )

    async def of_player(self, user: int) -> PlayerScores:
        return (
            await fetch(self._store, RecordKind.PLAYER_SCORES, user, PlayerScores) or PlayerScores()
        )

    async def count(self, game: Game) -> None:
        """Put an ended game on the feed and into the scores, unless it is there already."""
        game_id = game.record.id
        async with self._writing:
            if await self._store.get(RecordKind.OPEN, [game_id]) in ([_SCORED], [None]):
                return
            # Read again under the lock: a player may have been erased since.
            record = await fetch(self._store, RecordKind.GAMES, game_id, GameRecord) or game.record
            summary, totals = summarize(game), _Totals()
            if summary.dealt_to:
                users = [user for p in summary.dealt_to if (user := record.members[p].user)]
                found = await self._store.get(RecordKind.PLAYER_SCORES, list(map(str, users)))
                totals.groups[record.group] = await self.of_group(record.group)
                totals.players = {
                    user: PlayerScores.model_validate_json(value)
                    for user, value in zip(users, found, strict=True)
                    if value
                }
                totals.add(summary, record)
            entry = Append(FEED, summary.model_dump_json().encode(), None)
            await self._store.commit(
                [entry, Put(RecordKind.OPEN, game_id, _SCORED), *totals.puts()]
            )

    async def amend_group(self, group: int, change: Callable[[GroupScores], GroupScores]) -> None:
        async with self._writing:
            before = await self.of_group(group)
            if (after := change(before)) != before:
                await self._store.commit([stored(RecordKind.GROUP_SCORES, group, after)])

    async def drop_player(self, user: int) -> None:
        async with self._writing:
            await self._store.commit([Put(RecordKind.PLAYER_SCORES, str(user), None)])

    async def rebuild(self) -> int:
        """Count every game again, from its log where that is still kept. Returns how many."""
        totals, games = _Totals(), 0
        async for summary in read_feed(self._store):
            if record := await fetch(self._store, RecordKind.GAMES, summary.game, GameRecord):
                totals.add(await self._from_log(record) or summary, record)
                games += 1
        puts = [
            Put(record_kind, key, None)
            for record_kind in (RecordKind.GROUP_SCORES, RecordKind.PLAYER_SCORES)
            async for key, _ in self._store.scan(record_kind)
        ]
        latest = list({put[:2]: put for put in (*puts, *totals.puts())}.values())
        for start in range(0, len(latest), _PUTS_PER_WRITE):
            await self._store.commit(latest[start : start + _PUTS_PER_WRITE])
        return games

    async def _from_log(self, record: GameRecord) -> Summary | None:
        if record.log_deleted:
            return None
        try:
            game = project(record, await self._store.read(record.id))
        except (BadEntry, StoreDamaged) as damage:
            log.warning("game %s is counted from its summary: %s", record.id, damage)
            return None
        return summarize(game) if game.state.phase.ended else None
