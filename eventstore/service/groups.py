"""Each group's record: where its chat is, its settings, and who waits for its next game."""

from cachetools import TTLCache

from engine.settings import MINUTE, Settings
from eventstore.log.records import GameRecord, Group
from eventstore.service.clock import Clock
from eventstore.service.directory import Directory
from eventstore.stores.port import RecordKind, Store


class Groups(Directory[Group]):
    def __init__(self, store: Store, clock: Clock, defaults: Settings) -> None:
        super().__init__(store, RecordKind.GROUPS, Group)
        self._clock = clock
        self._defaults = defaults
        self._new_homes: TTLCache[int, None] = TTLCache(1000, 5 * MINUTE, timer=clock.now)

    async def in_chat(self, chat: int) -> int:
        return (await self.get(chat)).moved_from or chat

    async def chat_of(self, group: int) -> int:
        return (await self.get(group)).moved_to or group

    def is_new_home(self, chat: int) -> bool:
        """Whether a group has moved to this chat within the last few minutes."""
        return chat in self._new_homes

    async def move(self, old_chat: int, new_chat: int) -> None:
        self._new_homes[new_chat] = None
        await self.set(new_chat, moved_from=old_chat)
        await self.set(old_chat, moved_to=new_chat)

    async def settings(self, group: int) -> Settings:
        return (await self.get(group)).settings(self._defaults)

    async def choose(self, group: int, setting: str, value: bool | int | str) -> None:
        def changed(record: Group) -> Group:
            return record.model_copy(update={"chosen": record.chosen | {setting: value}})

        await self.update(group, changed)

    async def note_latest(self, game: GameRecord) -> None:
        def noted(record: Group) -> Group:
            return record.model_copy(update={"latest": record.latest | {game.topic or 0: game.id}})

        if not game.private:
            await self.update(game.group, noted)

    async def watch(self, group: int, user: int, title: str) -> None:
        """`Erasure.remember` comes first, as wherever a person's id is stored."""

        def watched(record: Group) -> Group:
            watchers = record.watchers | {user: self._clock.now()}
            return record.model_copy(update={"watchers": watchers, "title": title})

        await self.update(group, watched)

    async def stop_watching(self, group: int, user: int) -> None:
        def without(record: Group) -> Group:
            watchers = {other: at for other, at in record.watchers.items() if other != user}
            return record.model_copy(update={"watchers": watchers})

        await self.update(group, without)
