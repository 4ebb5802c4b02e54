"""Reads a whole SQLite file as of one moment, and saves what it can from damaged pages."""

import sqlite3
from collections import Counter
from collections.abc import Iterator
from typing import Any

from eventstore.stores.port import Append, Dumped, Put, Receipt, RecordKind, StoreDamaged
from eventstore.stores.sqlite.file import as_bytes, unless_damaged
from eventstore.stores.sqlite.packing import unpacked


def snapshot(db: sqlite3.Connection, name: str, now: float) -> Iterator[Dumped]:
    db.execute("BEGIN")
    for part, items in {
        "the receipts": _receipts(db, now),
        "the records": _records(db, name),
        "the logs": _entries(db, name),
    }.items():
        with unless_damaged():
            yield from items
            continue
        yield StoreDamaged(f"{name}: the rest of {part} is damaged")


def _receipts(db: sqlite3.Connection, now: float) -> Iterator[Receipt]:
    # The plus keeps the query off the expiry index.
    sql = f"SELECT key, {as_bytes('value')} FROM receipts WHERE +expires > ?"
    for key, value in db.execute(sql, [now]):
        yield Receipt(str(key), value)


def _records(db: sqlite3.Connection, name: str) -> Iterator[Dumped]:
    kinds = {kind.value: kind for kind in RecordKind}
    for kind, key, value in _rows(db, "records", "shelf, key", "value"):
        if value is None or kind not in kinds:
            yield StoreDamaged(f"{name}: the record {key!r} of {kind!r} is damaged")
        else:
            yield Put(kinds[kind], str(key), value)


def _entries(db: sqlite3.Connection, name: str) -> Iterator[Dumped]:
    """An entry that is lost keeps its place, empty, so that no log passes for a shorter one."""
    lengths, named = Counter[str](), set[str]()
    for key, _, entry in _rows(db, "entries", "log, position", "entry"):
        log = str(key).replace("\0", "?")  # SQLite's JSON would cut a name there.
        if entry is None and log not in named:
            named.add(log)
            yield StoreDamaged(f"{name}: the log {log!r} is damaged")
        yield Append(log, unpacked(entry or b""), lengths[log])
        lengths[log] += 1


def _rows(db: sqlite3.Connection, table: str, keys: str, value: str) -> Iterator[tuple[Any, ...]]:
    """Each row's keys and value, in the order of the keys. A value that is lost is None.

    The keys are both in the table and in its index, so either can stand in for the other.
    """
    given = 0
    columns, rest = f"{keys}, {as_bytes(value)}", f"ORDER BY {keys} LIMIT -1 OFFSET ?"

    def in_one_pass(how: str = "") -> Iterator[tuple[Any, ...]]:
        return db.execute(f"SELECT {columns} FROM {table} {how} {rest}", [given])

    def one_by_one() -> Iterator[tuple[Any, ...]]:
        for rowid, *key in db.execute(f"SELECT rowid, {keys} FROM {table} {rest}", [given]):
            found = None
            with unless_damaged():
                sql = f"SELECT {as_bytes(value)} FROM {table} WHERE rowid = ?"
                found = db.execute(sql, [rowid]).fetchone()
            yield *key, found and found[0]

    for rows in () if _index_lacks_rows(db, table, keys) else (in_one_pass, one_by_one):
        with unless_damaged():
            for row in rows():
                given += 1
                yield row
            return
    yield from in_one_pass("NOT INDEXED")


def _index_lacks_rows(db: sqlite3.Connection, table: str, keys: str) -> bool:
    """A page whose count of rows is damaged reads as a sound page with fewer."""
    with unless_damaged():
        [[in_table]] = db.execute(f"SELECT count(rowid) FROM {table} NOT INDEXED")
        sql = f"SELECT count(*) FROM (SELECT {keys} FROM {table} ORDER BY {keys} LIMIT -1)"
        [[in_index]] = db.execute(sql)
        return bool(in_index < in_table)
    return False
