"""Small records by id, read through a cache."""

import logging
from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from cachetools import LRUCache

from engine.stored import Stored
from eventstore.log.records import record_name, stored
from eventstore.scores.reading import readable
from eventstore.stores.port import Put, RecordKind, Store, StoreDamaged

R = TypeVar("R", bound=Stored)

_CACHED_RECORDS = 2048

log = logging.getLogger(__name__)


class Directory(Generic[R]):
    """Groups or people by id, cached, which is sound because only one process writes."""

    def __init__(
        self, store: Store, record_kind: RecordKind, kind: type[R], stand_in: R | None = None
    ) -> None:
        """`stand_in` takes the place of a damaged record, which the next update writes over."""
        self._store = store
        self._record_kind = record_kind
        self._kind = kind
        self._blank = kind()
        self._stand_in = stand_in or kind()
        self._cache: LRUCache[int, R] = LRUCache(_CACHED_RECORDS)

    async def get(self, key: int) -> R:
        if key in self._cache:
            return self._cache[key]
        return (await self.get_many([key]))[key]

    async def get_many(self, keys: Sequence[int]) -> dict[int, R]:
        """In one read at most, unless one is damaged."""
        found = {key: self._cache[key] for key in keys if key in self._cache}
        missing = [key for key in keys if key not in found]
        records = await readable(
            self._store, self._record_kind, list(map(str, missing)), self._kind, "it starts afresh"
        )
        for key in missing:
            record = records.get(str(key), self._stand_in) or self._blank
            found[key] = self._cache.setdefault(key, record)
        return found

    async def update(self, key: int, change: Callable[[R], R]) -> R:
        before = await self.get(key)
        after = self._cache[key] = change(before)
        if after != before or before is self._stand_in:
            blank = after == self._blank
            put = (
                Put(self._record_kind, str(key), None)
                if blank
                else stored(self._record_kind, key, after)
            )
            try:
                await self._store.commit([put])
            except StoreDamaged:
                name = record_name(self._record_kind, key)
                log.error("%s is damaged, so its change lasts only until the bot stops", name)
        return after

    async def set(self, key: int, **fields: object) -> R:
        return await self.update(key, lambda record: record.model_copy(update=fields))
