"""The file that a backup is kept in.

It is JSON Lines: a header, a line for each record, receipt and log entry, and a trailer with the
SHA-256 of all the lines before it.
"""

import hashlib
import json
import os
import tempfile
from collections.abc import Iterator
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
    unknown_format,
)

HEADER_KEY = "onuw_backup"
MAX_LINE_BYTES = 16 * 1024 * 1024
PAGE_BYTES = 256 * 1024

Item = Append | Put | Receipt


class BackupWriter:
    def __init__(self, path: Path) -> None:
        if path.exists() and not _may_replace(path):
            raise ValueError("something that is not a backup is already there")
        self._path = path.resolve()
        descriptor, name = tempfile.mkstemp(prefix=".onuw-backup-", dir=self._path.parent)
        self._draft = Path(name)
        self._file = os.fdopen(descriptor, "wb", buffering=0)
        self._digest = hashlib.sha256()
        self._pending = bytearray()
        self._add_line({HEADER_KEY: STORE_FORMAT})

    def add(self, item: Item) -> bool:
        """Return whether a page of items is waiting to be flushed."""
        self._add_line(_encode(item))
        return len(self._pending) >= PAGE_BYTES

    def _add_line(self, value: object) -> None:
        line = json.dumps(value, separators=(",", ":")).encode() + b"\n"
        if len(line) >= MAX_LINE_BYTES:
            raise ValueError(f"a stored value is larger than {MAX_LINE_BYTES} bytes")
        self._digest.update(line)
        self._pending += line

    def flush(self) -> None:
        while self._pending:
            del self._pending[: self._file.write(self._pending)]

    def finish(self) -> None:
        self._add_line({"sha256": self._digest.hexdigest()})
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


class BackupReader:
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
