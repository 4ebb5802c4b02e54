"""Everything that the one writing process keeps over a store, and the ways that it forgets."""

import asyncio

from eventstore.log.records import Directory, GameRecord, Group, Member, Person
from eventstore.service.clock import Clock
from eventstore.service.feed import read_feed
from eventstore.service.games import GameService
from eventstore.service.scorekeeper import Scorekeeper
from eventstore.service.scrubber import Scrubber
from eventstore.service.seeds import Seeds
from eventstore.stores.port import DropLog, Put, RecordKind, Store

_RETENTION_CURSOR = "retained_from"


class Service:
    def __init__(
        self, store: Store, clock: Clock | None = None, seeds: Seeds | None = None
    ) -> None:
        self.store = store
        self.clock = clock or Clock()
        self.seeds = seeds or Seeds()
        self.games = GameService(store)
        self.scores = Scorekeeper(store)
        self.scrubber = Scrubber(store)
        self.groups = Directory(store, RecordKind.GROUPS, Group)
        self.people = Directory(store, RecordKind.PEOPLE, Person)
        self.erasing: set[int] = set()
        """People whom no new record may name, since the scan for them has begun."""
        self.copying_people = asyncio.Lock()
        """Held while people are copied into a new game, so that no erasure misses them."""

    async def group_of(self, chat: int) -> int:
        return (await self.groups.get(chat)).moved_from or chat

    async def chat_of(self, group: int) -> int:
        return (await self.groups.get(group)).moved_to or group

    async def move(self, old_chat: int, new_chat: int) -> None:
        await self.groups.set(new_chat, moved_from=old_chat)
        await self.groups.set(old_chat, moved_to=new_chat)

    async def choose(self, group: int, setting: str, value: bool | int | str) -> None:
        def changed(record: Group) -> Group:
            return record.model_copy(update={"chosen": record.chosen | {setting: value}})

        await self.groups.update(group, changed)

    async def stop_watching(self, group: int, user: int) -> None:
        def without(record: Group) -> Group:
            watchers = {other: at for other, at in record.watchers.items() if other != user}
            return record.model_copy(update={"watchers": watchers})

        await self.groups.update(group, without)

    async def remembers(self, user: int) -> bool:
        return (await self.people.get(user)).group is not None and user not in self.erasing

    async def erase(self, user: int) -> None:
        """Remove a person's id and name from every record."""

        def anonymous(record: GameRecord) -> GameRecord:
            members = {a: Member() if m.user == user else m for a, m in record.members.items()}
            return record.model_copy(update={"members": members})

        if (await self.people.get(user)).group is not None:
            for game_id in await self._mentioning(user, RecordKind.GAMES):
                await self.games.amend(game_id, anonymous)
            for group in await self._mentioning(user, RecordKind.GROUPS):
                await self.stop_watching(int(group), user)
            groups = await self._mentioning(user, RecordKind.GROUP_SCORES)
            await self.scores.erase(user, set(map(int, groups)))
        # Last, so that an erasure that a crash cut short is done again in full.
        await self.people.update(user, lambda _: Person())

    async def delete_logs(self, ended_before: int) -> int:
        """Delete old games' logs. Their summaries and scores stay. Returns how many."""
        [cursor] = await self.store.get(RecordKind.META, [_RETENTION_CURSOR])
        start = position = int(cursor or 0)
        async for summary in read_feed(self.store, start):
            if summary.ended_at >= ended_before or self.games.get(summary.game):
                break
            position += 1
            await self.games.amend(
                summary.game, lambda record: record.model_copy(update={"log_deleted": True})
            )
            moved_on = Put(RecordKind.META, _RETENTION_CURSOR, str(position).encode())
            await self.store.commit([DropLog(summary.game), moved_on])
        return position - start

    async def _mentioning(self, user: int, record_kind: RecordKind) -> list[str]:
        # A scan, not an index: erasing is rare, and an index could be wrong.
        digits = str(user).encode()
        return [key async for key, value in self.store.scan(record_kind) if digits in value]
