"""Everything stored, to and from one file that either kind of store can read.

The file is JSON Lines: a header, a line for each record, receipt and log entry, and a trailer
with the SHA-256 of all the lines before it.
"""

import asyncio
import hashlib
import json
import logging
import os
import tempfile
from collections.abc import Callable, Iterator
from contextlib import aclosing, contextmanager, suppress
from io import BufferedIOBase, BytesIO
from pathlib import Path
from typing import Any

from eventstore.encodings import read_lines
from eventstore.stores.port import (
    STORE_FORMAT,
    Append,
    Put,
    Receipt,
    RecordKind,
    Store,
    StoreBusy,
    StoreDamaged,
    StoreUnavailable,
    unknown_format,
)

HEADER_KEY = "onuw_backup"
MAX_LINE_BYTES = 16 * 1024 * 1024
PAGE_BYTES = 256 * 1024
# A META record while a restore is unfinished: the file's checksum, and the pages stored.
PROGRESS_KEY = "restoring"

Item = Append | Put | Receipt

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
        file = await asyncio.to_thread(_BackupWriter, path)
        try:
            count = 0
            async with aclosing(store.dump()) as items:
                async for item in items:
                    if isinstance(item, StoreDamaged):
                        skipped(item)
                        continue
                    count += 1
                    if file.add(_encode(item)) >= PAGE_BYTES:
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
        reader = _BackupReader(file)
        count = 0
        while page := await asyncio.to_thread(reader.next_page):
            count += len(page)
            await _keep_lease(store)
        checksum = reader.checksum
        pages_stored = await _pages_already_stored(store, checksum)

        reader = _BackupReader(file)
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


class _BackupWriter:
    def __init__(self, path: Path) -> None:
        if path.exists() and not _may_replace(path):
            raise ValueError("something that is not a backup is already there")
        self._path = path.resolve()
        descriptor, name = tempfile.mkstemp(prefix=".onuw-backup-", dir=self._path.parent)
        self._draft = Path(name)
        self._file = os.fdopen(descriptor, "wb", buffering=0)
        self._digest = hashlib.sha256()
        self._pending = bytearray()
        self.add({HEADER_KEY: STORE_FORMAT})

    def add(self, value: object) -> int:
        """Return how many bytes wait to be flushed."""
        line = json.dumps(value, separators=(",", ":")).encode() + b"\n"
        if len(line) >= MAX_LINE_BYTES:
            raise ValueError(f"a stored value is larger than {MAX_LINE_BYTES} bytes")
        self._digest.update(line)
        self._pending += line
        return len(self._pending)

    def flush(self) -> None:
        while self._pending:
            del self._pending[: self._file.write(self._pending)]

    def finish(self) -> None:
        self.add({"sha256": self._digest.hexdigest()})
        self.flush()
        os.fsync(self._file.fileno())
        self._draft.replace(self._path)
        folder = os.open(self._path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)

    def discard(self) -> None:
        self._draft.unlink(missing_ok=True)
        self._file.close()


def _may_replace(path: Path) -> bool:
    """A slip of the hand must not put a backup in place of the store itself."""
    if not path.is_file():
        return False
    with path.open("rb") as file:
        start = file.read(64)
    return not start or HEADER_KEY in "".join(read_lines(BytesIO(start), len(start)))


class _BackupReader:
    """Gives an empty page only once the trailer has vouched for the whole file."""

    def __init__(self, file: BufferedIOBase) -> None:
        self.checksum = ""
        self._file = file
        self._digest = hashlib.sha256()
        self._pages = self._read_pages()

    def next_page(self) -> list[Item]:
        return next(self._pages, [])

    def _read_pages(self) -> Iterator[list[Item]]:
        lines = self._read_lines()
        _check_header(next(lines, (0, 0, None))[2])
        page: list[Item] = []
        page_bytes = 0
        for number, size, value in lines:
            if value == {"sha256": self._digest.hexdigest()}:
                self.checksum = value["sha256"]
                if next(lines, None):
                    raise ValueError(f"the file goes on after its end at line {number}")
                yield page
                return
            if isinstance(value, dict):
                raise ValueError("the file is damaged: its checksum does not match")
            page.append(_decode(value, number))
            page_bytes += size
            if page_bytes >= PAGE_BYTES:
                yield page
                page, page_bytes = [], 0
        raise ValueError("the file is cut short")

    def _read_lines(self) -> Iterator[tuple[int, int, Any]]:
        """Each line's number, size and value. It enters the digest when the next is asked for."""
        self._file.seek(0)
        for number, text in enumerate(read_lines(self._file, MAX_LINE_BYTES), 1):
            if line := text.strip():
                try:
                    value = json.loads(line)
                except (ValueError, RecursionError):
                    value = None
                yield number, len(line), value
                self._digest.update(line.encode() + b"\n")


def _check_header(header: object) -> None:
    if not isinstance(header, dict) or not isinstance(header.get(HEADER_KEY), int):
        raise ValueError("it is not an onuw backup")
    if not 1 <= header[HEADER_KEY] <= STORE_FORMAT:
        raise ValueError(unknown_format(header[HEADER_KEY]))


def _encode(item: Item) -> list[object]:
    match item:
        case Append(log, entry, position):
            return ["entry", log, position, _text(entry)]
        case Put(record_kind, key, record):
            return ["record", record_kind, key, _text(record or b"")]
        case Receipt(key, value):
            return ["receipt", key, _text(value)]


def _decode(value: object, number: int) -> Item:
    try:
        match value:
            case ["entry", str(log), int(position), str(entry)]:
                return Append(log, _bytes(entry), position)
            case ["record", str(record_kind), str(key), str(record)]:
                return Put(RecordKind(record_kind), key, _bytes(record))
            case ["receipt", str(key), str(receipt)]:
                return Receipt(key, _bytes(receipt))
    except ValueError:
        pass
    raise ValueError(f"the file is damaged or cut short at line {number}")


# Values are UTF-8, but one damaged value must not stop the backup of the rest.
def _text(value: bytes) -> str:
    return value.decode(errors="surrogateescape")


def _bytes(text: str) -> bytes:
    return text.encode(errors="surrogateescape")
