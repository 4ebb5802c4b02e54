"""Everything stored, to and from one file that either kind of store can read."""

import asyncio
import logging
from collections.abc import Callable, Iterator
from contextlib import aclosing, contextmanager, suppress
from pathlib import Path

from eventstore.stores.backup_file import BackupReader, BackupWriter
from eventstore.stores.port import (
    Append,
    Put,
    RecordKind,
    Store,
    StoreBusy,
    StoreDamaged,
    StoreUnavailable,
)

# A META record while a restore is unfinished: the file's checksum, and the pages stored.
PROGRESS_KEY = "restoring"

_log = logging.getLogger(__name__)


class BackupError(Exception):
    """Its text is one line for the operator."""


async def backup(
    store: Store, path: Path, skipped: Callable[[StoreDamaged], None] = _log.error
) -> int:
    """Return the number of items saved. An earlier backup stays until the new one is whole.

    `skipped` is told of each log or record that is too damaged to copy.
    """
    with _failures_as_backup_error(f"Cannot back up to {path}"):
        with suppress(StoreDamaged):  # The dump names it.
            if await restore_is_unfinished(store):
                raise ValueError("the store holds an unfinished restore")
        file = await asyncio.to_thread(BackupWriter, path)
        try:
            count = 0
            async with aclosing(store.dump()) as items:
                async for item in items:
                    if isinstance(item, StoreDamaged):
                        skipped(item)
                        continue
                    count += 1
                    if file.add(item):
                        await asyncio.to_thread(file.flush)
            await asyncio.to_thread(file.finish)
        finally:
            file.discard()
        return count


async def restore(store: Store, path: Path) -> int:
    """Return the number of items restored. The caller holds the lease, and this renews it.

    A restore that was cut short goes on from where it stopped when it is run again.
    """
    with (
        _failures_as_backup_error(f"Cannot restore from {path}"),
        await asyncio.to_thread(path.open, "rb") as file,
    ):
        reader = BackupReader(file)
        count = 0
        while page := await asyncio.to_thread(reader.next_page):
            count += len(page)
            await _keep_lease(store)
        checksum = reader.checksum
        pages_stored = await _pages_already_stored(store, checksum)

        reader = BackupReader(file)
        pages = 0
        unpacked: list[str] = []
        while page := await asyncio.to_thread(reader.next_page):
            pages += 1
            await _keep_lease(store)
            progress = Put(RecordKind.META, PROGRESS_KEY, f"{checksum} {pages}".encode())
            if pages > pages_stored and not await store.commit([*page, progress]):
                raise ValueError("the store was written to since this restore began")
            logs = [*dict.fromkeys([*unpacked, *(i.log for i in page if isinstance(i, Append))])]
            unpacked = logs[-1:]  # It may go on in the next page.
            await _pack_closed_games(store, logs[:-1])
        await _pack_closed_games(store, unpacked)
        if reader.checksum != checksum:
            raise ValueError("the file changed while it was being read")
        await store.commit([Put(RecordKind.META, PROGRESS_KEY, None)])
        return count


async def restore_is_unfinished(store: Store) -> bool:
    """Such a store holds a part of its data, and no bot should run on it."""
    return await store.get(RecordKind.META, [PROGRESS_KEY]) != [None]


async def _pages_already_stored(store: Store, checksum: str) -> int:
    (progress,) = await store.get(RecordKind.META, [PROGRESS_KEY])
    if progress is not None:
        started_with, pages = progress.decode().split()
        if started_with != checksum:
            raise ValueError("the store holds an unfinished restore of another file")
        return int(pages)
    async with aclosing(store.dump()) as items:
        async for item in items:
            if not (isinstance(item, Put) and item.record_kind is RecordKind.META):
                raise ValueError(f"the store is not empty ({store.name})")
    return 0


async def _pack_closed_games(store: Store, logs: list[str]) -> None:
    """A backup has its records before its logs, so the store can already tell which are closed."""
    known, still_open = (
        await store.get(RecordKind.GAMES, logs),
        await store.get(RecordKind.OPEN, logs),
    )
    for log, record, flag in zip(logs, known, still_open, strict=True):
        if record is not None and flag is None:
            await store.pack(log)


async def _keep_lease(store: Store) -> None:
    if not await store.acquire():
        raise ValueError(f"the writer's lease was lost ({store.name}); run the restore again")


@contextmanager
def _failures_as_backup_error(action: str) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError, StoreUnavailable, StoreBusy, StoreDamaged) as error:
        cause = getattr(error, "strerror", None) or error
        raise BackupError(" ".join(f"{action}: {cause}".splitlines())) from error
