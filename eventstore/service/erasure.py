"""Removes a person's id and name from every record, and then from the disk.

No log names a person, so no hash chain is touched. A new kind of record that names one needs two
things: a call to `remember` before it is stored, and a step in `_erase_records`.
"""

import asyncio
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from functools import partial

from engine.game.phase import Phase
from eventstore.log.records import ERASED_CHAT, GameRecord, Group, Member, Person
from eventstore.scores.scorekeeper import Scorekeeper
from eventstore.service.directory import Directory
from eventstore.service.games import Games
from eventstore.service.groups import Groups
from eventstore.service.writer import Writer
from eventstore.stores.port import Put, RecordKind, Store

_SCRUB_DUE = "scrub_due"
_SCRUB_PAUSE_SECONDS = 15


class StillPlaying(Exception):
    """The person holds a card in a game that has not ended."""


class BeingErased(Exception):
    """No new record may name this person, since the search for them has begun."""


class Erasure:
    def __init__(
        self,
        store: Store,
        writer: Writer,
        games: Games,
        groups: Groups,
        people: Directory[Person],
        scores: Scorekeeper,
    ) -> None:
        self._store = store
        self._writer = writer
        self._games = games
        self._groups = groups
        self._people = people
        self._scores = scores
        self._under_way: set[int] = set()
        self._copying = asyncio.Lock()
        self._scrub_wanted = asyncio.Event()

    async def remember(self, user: int, group: int) -> Person:
        """Call this before storing their id anywhere: it is what tells an erasure to look."""
        if user in self._under_way:
            raise BeingErased
        return await self._people.set(user, group=group)

    @asynccontextmanager
    async def copying(self, members: Iterable[Member]) -> AsyncIterator[list[Member]]:
        """Those of `members` who may be copied into a new record. No erasure begins meanwhile."""
        async with self._copying:
            yield [each for each in members if not each.user or await self._remembers(each.user)]

    async def erase(self, user: int) -> None:
        """They leave every lobby and queue first. Raises StillPlaying if they hold a card."""
        async with self._copying:
            games = self._games.seating(user)
            if any(game.phase is not Phase.LOBBY for game in games):
                raise StillPlaying
            self._under_way.add(user)
        try:
            for game in self._games:
                await self._games.excuse(game.id, user)
            if (await self._people.get(user)).group is not None:
                await self._erase_records(user)
            # Last, so that an erasure that a crash cut short is done again in full.
            await self._people.update(user, lambda _: Person())
        finally:
            self._under_way.discard(user)

    async def delete_last_trace(self, kind: RecordKind, key: str) -> None:
        """Delete the stored request for an erasure, and have the disk scrubbed after it."""
        await self._store.commit([Put(kind, key, None), Put(RecordKind.META, _SCRUB_DUE, b"1")])
        self._scrub_wanted.set()

    async def keep_scrubbing(self) -> None:
        """Pushes erased bytes off the disk, even across a crash, with a pause between scrubs."""
        while True:
            self._scrub_wanted.clear()
            if await self._store.get(RecordKind.META, [_SCRUB_DUE]) == [None]:
                await self._scrub_wanted.wait()
                continue
            await self._store.scrub()
            if not self._scrub_wanted.is_set():
                await self._store.commit([Put(RecordKind.META, _SCRUB_DUE, None)])
            await asyncio.sleep(_SCRUB_PAUSE_SECONDS)

    async def _remembers(self, user: int) -> bool:
        return (await self._people.get(user)).group is not None and user not in self._under_way

    async def _erase_records(self, user: int) -> None:
        for game in self._writer:
            if game.record.group == user:  # It has ended, and its result will have nowhere to go.
                await self._scores.count(game)
                await self._writer.close(game.record.id)
        await self._groups.update(user, lambda _: Group())
        for game_id in await self._mentioning(user, RecordKind.GAMES):
            await self._writer.amend(game_id, partial(_game_without, user))
        for group in await self._mentioning(user, RecordKind.GROUPS):
            await self._groups.stop_watching(int(group), user)
        await self._scores.erase(user)

    async def _mentioning(self, user: int, kind: RecordKind) -> list[str]:
        # A scan, not an index: erasing is rare, and an index could be wrong.
        digits = str(user).encode()
        return [key async for key, value in self._store.scan(kind) if digits in value]


def _game_without(user: int, record: GameRecord) -> GameRecord:
    members = {alias: Member() if m.user == user else m for alias, m in record.members.items()}
    group = ERASED_CHAT if record.group == user else record.group
    return record.model_copy(update={"members": members, "group": group})
