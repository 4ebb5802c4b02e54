"""Applies a batch of writes to SQLite in one transaction.

Each statement gives up the GIL and must win it back from a busy event loop. So the batch is
worked out in memory, and stored by a few statements of many rows each.
"""

import json
import sqlite3
from collections.abc import Sequence
from itertools import chain

from eventstore.stores.port import RECEIPT_SECONDS, Append, DropLog, Put, Receipt, RecordKind, Write
from eventstore.stores.sqlite.packing import packed

ROWS_PER_STATEMENT = 128
# Pruning outruns writing by this much, so that a backlog of expired receipts shrinks.
EXTRA_PRUNED = 32

LENGTHS = """
SELECT json_group_object(
    value, coalesce((SELECT max(position) + 1 FROM entries WHERE log = value), 0)
) FROM json_each(?)
"""
PRUNE = """
DELETE FROM receipts WHERE key IN (SELECT key FROM receipts WHERE expires <= ? LIMIT ?)
"""
DELETE_RECORDS = """
DELETE FROM records WHERE rowid IN (
    SELECT records.rowid FROM (VALUES {}) CROSS JOIN records ON shelf = column1 AND key = column2
)
"""
PUT_RECORDS = """
INSERT INTO records VALUES {} ON CONFLICT (shelf, key) DO UPDATE SET value = excluded.value
"""


def apply_batch(
    db: sqlite3.Connection, writes: list[Write], now: int, *, prune: bool
) -> list[bool]:
    db.execute("BEGIN IMMEDIATE")
    logs = {change.log for write in writes for change in write if isinstance(change, Append)}
    (lengths,) = db.execute(LENGTHS, [json.dumps(list(logs))]).fetchone()
    batch = _Batch(json.loads(lengths))
    outcomes = [batch.add(write) for write in writes]
    batch.store(db, now, prune=prune)
    db.execute("COMMIT")
    return outcomes


class _Batch:
    """The net effect of the writes accepted so far."""

    def __init__(self, lengths: dict[str, int]) -> None:
        self._lengths = lengths
        self._dropped: set[str] = set()
        self._entries: dict[str, list[tuple[str, int, bytes]]] = {}
        self._records: dict[tuple[RecordKind, str], bytes | None] = {}
        self._receipts: dict[str, bytes] = {}

    def add(self, write: Write) -> bool:
        if not self._versions_match(write):
            return False
        for change in write:
            match change:
                case Append(log, entry, _):
                    row = log, self._lengths[log], packed(entry)
                    self._entries.setdefault(log, []).append(row)
                    self._lengths[log] += 1
                case Put(record_kind, key, record):
                    self._records[record_kind, key] = record
                case Receipt(key, value):
                    self._receipts[key] = value
                case DropLog(log):
                    self._dropped.add(log)
                    self._entries.pop(log, None)
                    self._lengths[log] = 0
        return True

    def _versions_match(self, write: Write) -> bool:
        lengths: dict[str, int] = {}
        for change in write:
            if isinstance(change, DropLog):
                lengths[change.log] = 0
            elif isinstance(change, Append):
                length = lengths.get(change.log, self._lengths[change.log])
                if change.expected not in (None, length):
                    return False
                lengths[change.log] = length + 1
        return True

    def store(self, db: sqlite3.Connection, now: int, *, prune: bool) -> None:
        dropped = [(log,) for log in self._dropped]
        entries = list(chain.from_iterable(self._entries.values()))
        deleted = [place for place, value in self._records.items() if value is None]
        records = [(*place, value) for place, value in self._records.items() if value is not None]
        receipts = [(key, value, now + RECEIPT_SECONDS) for key, value in self._receipts.items()]
        _execute_rows(db, "DELETE FROM entries WHERE log IN (VALUES {})", dropped)
        _execute_rows(db, "INSERT INTO entries VALUES {}", entries)
        _execute_rows(db, DELETE_RECORDS, deleted)
        _execute_rows(db, PUT_RECORDS, records)
        if prune:
            db.execute(PRUNE, [now, len(receipts) + EXTRA_PRUNED])
        _execute_rows(db, "INSERT OR REPLACE INTO receipts VALUES {}", receipts)


def _execute_rows(db: sqlite3.Connection, sql: str, rows: Sequence[Sequence[object]]) -> None:
    for start in range(0, len(rows), ROWS_PER_STATEMENT):
        some = rows[start : start + ROWS_PER_STATEMENT]
        row_marks = f"({','.join('?' * len(some[0]))})"
        db.execute(sql.format(",".join([row_marks] * len(some))), list(chain.from_iterable(some)))
