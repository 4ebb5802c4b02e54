"""Small records by id, read through a cache."""

from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from cachetools import LRUCache

from engine.stored import Stored
from eventstore.log.records import stored
from eventstore.stores.port import Put, RecordKind, Store

R = TypeVar("R", bound=Stored)

_CACHED_RECORDS = 2048


class Directory(Generic[R]):
    """Groups or people by id, cached, which is sound because only one process writes."""

    def __init__(self, store: Store, record_kind: RecordKind, kind: type[R]) -> None:
        self._store = store
        self._record_kind = record_kind
        self._kind = kind
        self._blank = kind()
        self._cache: LRUCache[int, R] = LRUCache(_CACHED_RECORDS)

    async def get(self, key: int) -> R:
        if key in self._cache:
            return self._cache[key]
        return (await self.get_many([key]))[key]

    async def get_many(self, keys: Sequence[int]) -> dict[int, R]:
        """In one read at most."""
        found = {key: self._cache[key] for key in keys if key in self._cache}
        missing = [key for key in keys if key not in found]
        values = await self._store.get(self._record_kind, list(map(str, missing)))
        for key, value in zip(missing, values, strict=True):
            record = self._blank if value is None else self._kind.model_validate_json(value)
            found[key] = self._cache.setdefault(key, record)
        return found

    async def update(self, key: int, change: Callable[[R], R]) -> R:
        before = await self.get(key)
        after = self._cache[key] = change(before)
        if after != before:
            blank = after == self._blank
            put = (
                Put(self._record_kind, str(key), None)
                if blank
                else stored(self._record_kind, key, after)
            )
            await self._store.commit([put])
        return after

    async def set(self, key: int, **fields: object) -> R:
        return await self.update(key, lambda record: record.model_copy(update=fields))
