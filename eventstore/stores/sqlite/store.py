"""The store that needs no set-up: one SQLite file, with one writer and any number of readers."""

import asyncio
import fcntl
import os
import sqlite3
import time
from collections.abc import AsyncIterator, Callable, Iterator, Sequence
from contextlib import ExitStack
from itertools import groupby, islice
from operator import itemgetter
from pathlib import Path
from typing import Any

from eventstore.stores.group_commit import GroupCommit
from eventstore.stores.port import Append, LeaseLost, Put, Receipt, RecordKind, StoreBusy, Write
from eventstore.stores.sqlite.batch import apply_batch
from eventstore.stores.sqlite.file import SqliteConnection, failures_as_unavailable
from eventstore.stores.sqlite.packing import unpacked

PAGE_ROWS = 500

# A value that was edited by hand may have become text, and must still read as bytes.
ENTRY = "CAST(entry AS BLOB)"
VALUE = "CAST(value AS BLOB)"


class SqliteStore:
    def __init__(self, path: Path, clock: Callable[[], float] = time.time) -> None:
        self.name = f"SQLite at {path}"
        self._path = path
        self._clock = clock
        self._writer = SqliteConnection(path, creates=True)
        self._reader = SqliteConnection(path)
        self._commits = GroupCommit(self._flush)
        self._lock = ExitStack()
        self._is_writer = False
        self._closed = False
        self._acquiring = asyncio.Lock()

    async def acquire(self) -> bool:
        async with self._acquiring:
            if self._closed:
                raise LeaseLost(f"{self.name}: the store is closed")
            if not self._is_writer:
                self._lock.close()
                self._lock = await asyncio.to_thread(self._take_lock)
            # Connecting makes the schema, or shows that the file is unusable.
            await self._writer.run(lambda _: [])
            self._is_writer = not self._closed
            return self._is_writer

    def _take_lock(self) -> ExitStack:
        with failures_as_unavailable(self._path), ExitStack() as lock:
            self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            name = f"{self._path.resolve()}.lock"
            file = lock.enter_context(open(os.open(name, os.O_RDWR | os.O_CREAT, 0o600), "rb"))
            try:
                fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                raise StoreBusy(f"Another process is using {self._path}. Stop it first.") from None
            return lock.pop_all()

    async def commit(self, write: Write) -> bool:
        if not self._is_writer:
            raise LeaseLost(f"{self.name}: this process does not hold the lease")
        return await self._commits.commit(write)

    async def _flush(self, writes: list[Write]) -> list[bool]:
        return await self._writer.run(lambda db: apply_batch(db, writes, int(self._clock())))

    async def read(self, log: str, start: int = 0, limit: int | None = None) -> list[bytes]:
        sql = f"SELECT {ENTRY} FROM entries WHERE log = ? AND position >= ?"
        rows = await self._select(
            f"{sql} ORDER BY position LIMIT ?", log, start, -1 if limit is None else limit
        )
        return [unpacked(entry) for (entry,) in rows]

    async def get(self, record_kind: RecordKind, keys: Sequence[str]) -> list[bytes | None]:
        return await self._look_up("records WHERE shelf = ?", record_kind, keys)

    async def receipts(self, keys: Sequence[str]) -> list[bytes | None]:
        # The plus keeps the query off the expiry index, where it would read every receipt.
        return await self._look_up("receipts WHERE +expires > ?", self._clock(), keys)

    async def _look_up(self, rows: str, bound: object, keys: Sequence[str]) -> list[bytes | None]:
        found: dict[str, bytes] = {}
        for start in range(0, len(keys), PAGE_ROWS):
            some = keys[start : start + PAGE_ROWS]
            sql = f"SELECT key, {VALUE} FROM {rows} AND key IN ({','.join('?' * len(some))})"
            found.update(await self._select(sql, bound, *some))
        return [found.get(key) for key in keys]

    async def scan(self, record_kind: RecordKind) -> AsyncIterator[tuple[str, bytes]]:
        sql = f"SELECT key, {VALUE} FROM records WHERE shelf = ? AND key {{}} ?"
        sql += f" ORDER BY key LIMIT {PAGE_ROWS}"
        page = await self._select(sql.format(">="), record_kind, "")
        while page:
            for record in page:
                yield record
            page = await self._select(sql.format(">"), record_kind, page[-1][0])

    async def _select(self, sql: str, *values: object) -> list[Any]:
        return await self._reader.run(lambda db: db.execute(sql, values).fetchall())

    async def dump(self) -> AsyncIterator[Append | Put | Receipt]:
        # On a connection of its own, so that other reads do not see its aging snapshot.
        connection = SqliteConnection(self._path)
        try:
            for changes in await connection.run(lambda db: [_snapshot(db, self._clock())]):

                def next_page(_: object, rest: Iterator[Any] = changes) -> list[Any]:
                    return list(islice(rest, PAGE_ROWS))

                while page := await connection.run(next_page):
                    for change in page:
                        yield change
        finally:
            await connection.close()

    async def scrub(self) -> None:
        await (self._writer if self._is_writer else self._reader).run(_truncate_wal)

    async def warnings(self) -> list[str]:
        return []

    async def close(self) -> None:
        self._closed, self._is_writer = True, False
        try:
            await self._commits.drain()
        finally:
            async with self._acquiring:
                with self._lock:
                    await asyncio.gather(self._reader.close(), self._writer.close())


def _snapshot(db: sqlite3.Connection, now: float) -> Iterator[Append | Put | Receipt]:
    db.execute("BEGIN")
    for key, value in db.execute(f"SELECT key, {VALUE} FROM receipts WHERE expires > ?", [now]):
        yield Receipt(key, value)
    for record_kind in RecordKind:
        for key, value in db.execute(
            f"SELECT key, {VALUE} FROM records WHERE shelf = ?", [record_kind]
        ):
            yield Put(record_kind, key, value)
    rows = db.execute(f"SELECT log, {ENTRY} FROM entries ORDER BY log, position")
    for log, entries in groupby(rows, itemgetter(0)):
        for position, (_, entry) in enumerate(entries):
            yield Append(log, unpacked(entry), position)


def _truncate_wal(db: sqlite3.Connection) -> list[None]:
    """Gives up soon if a backup is reading, since writes wait meanwhile."""
    (patience,) = db.execute("PRAGMA busy_timeout").fetchone()
    db.executescript(
        "PRAGMA busy_timeout = 200; PRAGMA wal_checkpoint(TRUNCATE);"
        f"PRAGMA busy_timeout = {patience};"
    )
    return []
