"""The SQLite file: its schema, and a connection to it that lives on a thread of its own."""

import asyncio
import sqlite3
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar

from tenacity import retry, retry_if_exception_message, stop_after_delay, wait_fixed

from eventstore.stores.port import STORE_FORMAT, StoreDamaged, StoreUnavailable, unknown_format

T = TypeVar("T")

# Larger pages waste less at their ends, and cost more in each sync.
PAGE_BYTES = 16384
WAL_PAGES = 500
# In a sound file, the store's own statements break no constraint.
DAMAGE_CODES = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_CONSTRAINT)

# Two processes may both find the file empty, as when `onuw block` meets a first start.
# The column `shelf` holds a record's kind.
# Tables with rowids fill their pages in order, and a row may take a whole page. WITHOUT ROWID
# spends an overflow page on any row above a quarter of one, so it suits only the receipts.
SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS entries (
    log TEXT NOT NULL, position INTEGER NOT NULL, entry BLOB NOT NULL, UNIQUE (log, position)
);
CREATE TABLE IF NOT EXISTS records (
    shelf TEXT NOT NULL, key TEXT NOT NULL, value BLOB NOT NULL, UNIQUE (shelf, key)
);
CREATE TABLE IF NOT EXISTS receipts (
    key TEXT PRIMARY KEY, value BLOB NOT NULL, expires INTEGER NOT NULL
) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS receipts_by_expiry ON receipts (expires);
PRAGMA user_version = {STORE_FORMAT};
COMMIT;
"""


@contextmanager
def failures_as_unavailable(path: Path) -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, OSError) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise StoreUnavailable(f"SQLite at {path}: {cause}") from error


def stamp_format(db: sqlite3.Connection) -> list[None]:
    if db.execute("PRAGMA user_version").fetchone() != (STORE_FORMAT,):
        db.execute(f"PRAGMA user_version = {STORE_FORMAT}")
    return []


def as_bytes(column: str) -> str:
    """A value that was edited by hand or damaged may have any type, and must still read."""
    return f"coalesce(CAST({column} AS BLOB), x'')"


@contextmanager
def unless_damaged() -> Iterator[None]:
    """Leaves the block where it meets a damaged page."""
    try:
        yield
    except sqlite3.DatabaseError as error:
        if getattr(error, "sqlite_errorcode", 0) & 0xFF not in DAMAGE_CODES:
            raise


@retry(
    retry=retry_if_exception_message("database is locked"),
    wait=wait_fixed(0.01),
    stop=stop_after_delay(5),
    reraise=True,
)
def _switch_to_wal(db: sqlite3.Connection) -> None:
    """Of two connections that do this at once, SQLite fails one without letting it wait."""
    db.executescript("PRAGMA journal_mode = WAL")


class SqliteConnection:
    """Opens at its first use, and again after a failure."""

    def __init__(self, path: Path, *, creates: bool = False) -> None:
        self._path = path
        self._creates = creates
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="sqlite")
        self._db: sqlite3.Connection | None = None
        self._closed = False

    async def run(
        self, work: Callable[[sqlite3.Connection], list[T]], about: str = "a page"
    ) -> list[T]:
        """Gives an empty list, without running the work, while there is no store to read.

        `about` names what is damaged, if the work meets damage.
        """
        if self._closed:
            raise StoreUnavailable(f"SQLite at {self._path}: the store is closed")
        return await asyncio.get_running_loop().run_in_executor(
            self._thread, self._run, work, about
        )

    async def close(self) -> None:
        if not self._closed:
            self._closed = True
            disconnected = asyncio.get_running_loop().run_in_executor(
                self._thread, self._disconnect
            )
            self._thread.shutdown(wait=False)
            await asyncio.shield(disconnected)

    def _run(self, work: Callable[[sqlite3.Connection], list[T]], about: str) -> list[T]:
        with failures_as_unavailable(self._path):
            try:
                db = self._db or self._connect()
                with unless_damaged():
                    return work(db) if db else []
                raise StoreDamaged(f"SQLite at {self._path}: {about} is damaged")
            except BaseException:
                self._disconnect()  # This also rolls back.
                raise

    def _connect(self) -> sqlite3.Connection | None:
        try:
            self._path.stat()
        except FileNotFoundError:
            if not self._creates:
                return None
            # SQLite gives its WAL the mode of this file.
            self._path.touch(mode=0o600)
        uri = f"{self._path.absolute().as_uri()}?mode=rw"
        db = self._db = sqlite3.connect(uri, uri=True, isolation_level=None)
        db.text_factory = lambda text: text.decode(errors="replace")
        (version,) = db.execute("PRAGMA user_version").fetchone()
        if version > STORE_FORMAT:
            raise sqlite3.DatabaseError(unknown_format(version))
        db.executescript(
            "PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA secure_delete = ON;"
            f"PRAGMA page_size = {PAGE_BYTES}; PRAGMA wal_autocheckpoint = {WAL_PAGES};"
            f"PRAGMA journal_size_limit = {2 * WAL_PAGES * PAGE_BYTES};"
        )
        if self._creates:
            _switch_to_wal(db)
            if not version:
                db.executescript(SCHEMA)
        elif not version:
            self._disconnect()
        return self._db

    def _disconnect(self) -> None:
        db, self._db = self._db, None
        if db:
            with suppress(sqlite3.Error):
                db.close()
