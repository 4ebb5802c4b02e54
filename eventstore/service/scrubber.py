"""Pushes erased bytes off the disk, even across a crash, and not more often than is cheap."""

import asyncio

from eventstore.stores.port import Change, Put, RecordKind, Store

_DUE = "scrub_due"
_PAUSE_SECONDS = 15


class Scrubber:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._wanted = asyncio.Event()

    async def erase(self, deletion: Change) -> None:
        await self._store.commit([deletion, Put(RecordKind.META, _DUE, b"1")])
        self._wanted.set()

    async def run(self) -> None:
        while True:
            self._wanted.clear()
            if await self._store.get(RecordKind.META, [_DUE]) == [None]:
                await self._wanted.wait()
                continue
            await self._store.scrub()
            if not self._wanted.is_set():
                await self._store.commit([Put(RecordKind.META, _DUE, None)])
            await asyncio.sleep(_PAUSE_SECONDS)
