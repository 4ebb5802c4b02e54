"""A damaged page costs what is on it, and nothing else."""

import asyncio
import re
import sqlite3
from contextlib import closing, suppress
from random import Random

import pytest

from eventstore.stores.backup import backup, restore
from eventstore.stores.opening import SqliteStore
from eventstore.stores.port import RECEIPT_SECONDS, Append, Put, Receipt, RecordKind, StoreDamaged
from eventstore.stores.sqlite.file import PAGE_BYTES

GAMES = [f"game{n:02}" for n in range(30)]
VALUE = Random(0).randbytes(1500)
HISTORY = [
    *(Append(game, VALUE, n) for game in GAMES for n in range(2)),
    *(Put(RecordKind.GAMES, game, VALUE) for game in GAMES),
    *(Receipt(game, VALUE) for game in GAMES),
]


@pytest.fixture
async def opened():
    stores = []

    async def opened(path, now=0):
        stores.append(SqliteStore(path, lambda: now))
        await stores[-1].acquire()
        return stores[-1]

    yield opened
    for store in stores:
        await store.close()


@pytest.fixture
async def path(opened, tmp_path):
    store = await opened(tmp_path / "store")
    await store.commit(HISTORY)
    await store.close()
    return tmp_path / "store"


def zero(path, *offsets):
    content = bytearray(path.read_bytes())
    for offset in offsets:
        content[offset] = 0
    path.write_bytes(content)


def break_first_leaf(path, name, byte=0):
    """A page's byte 0 is its type, and byte 4 counts its rows."""
    with closing(sqlite3.connect(path)) as db:
        [[page]] = db.execute("SELECT rootpage FROM sqlite_master WHERE name = ?", [name])
    content = path.read_bytes()
    start = (page - 1) * PAGE_BYTES
    if content[start] in (2, 5):  # An interior page, whose first cell points to a child.
        cell = start + int.from_bytes(content[start + 12 : start + 14])
        start = (int.from_bytes(content[cell : cell + 4]) - 1) * PAGE_BYTES
    zero(path, start + byte)


async def copy_of(store, opened, tmp_path, name="copy"):
    skipped = []
    await backup(store, tmp_path / "saved", skipped.append)
    copy = await opened(tmp_path / name)
    await restore(copy, tmp_path / "saved")
    return {item async for item in copy.dump()}, " ".join(map(str, skipped))


async def test_a_damaged_log_is_named_and_fails_no_other_read_or_write(path, opened):
    break_first_leaf(path, "entries")
    store = await opened(path)
    with pytest.raises(StoreDamaged, match="the log 'game00' is damaged"):
        await store.read("game00")
    assert await store.read("game29") == [VALUE, VALUE]
    assert await store.commit([Append("new", b"x", 0)])


async def test_damaged_records_are_skipped_and_fail_no_other_write(path, opened, caplog):
    break_first_leaf(path, "records")
    store = await opened(path)
    bad = [Append("bad", b"x", 0), Put(RecordKind.GAMES, "game00", b"x")]
    writes = [[Append("g", b"x", 0)], bad, [Append("g", b"y", 1)]]
    before, failed, after = await asyncio.gather(*map(store.commit, writes), return_exceptions=True)
    assert (before, type(failed), after) == (True, StoreDamaged, True)
    assert (await store.read("bad"), await store.read("g")) == ([], [b"x", b"y"])
    found = [key async for key, _ in store.scan(RecordKind.GAMES)]
    assert 15 < len(found) < len(GAMES)
    assert [game for game in GAMES if f"'{game}'" not in caplog.text] == found


async def test_damaged_old_receipts_stop_no_update(path, opened):
    break_first_leaf(path, "receipts")
    store = await opened(path)
    assert await store.receipts(["game00", "game29"]) == [None, VALUE]
    await store.close()
    store = await opened(path, now=RECEIPT_SECONDS)
    assert await store.commit([Append("g", b"x", 0), Receipt("new", b"x")])
    assert await store.receipts(["new"]) == [b"x"]


@pytest.mark.parametrize("table", ["entries", "records"])
async def test_a_backup_names_exactly_what_it_lacks(path, opened, tmp_path, table):
    break_first_leaf(path, table)
    kept, named = await copy_of(await opened(path), opened, tmp_path)
    lost = {item.log if table == "entries" else item.key for item in set(HISTORY) - kept}
    assert 0 < len(lost) <= 11
    assert lost == {game for game in GAMES if game in named}


@pytest.mark.parametrize("table", ["entries", "records"])
@pytest.mark.parametrize("byte", [0, 4])
async def test_a_backup_loses_nothing_to_a_damaged_index(path, opened, tmp_path, table, byte):
    break_first_leaf(path, f"sqlite_autoindex_{table}_1", byte)
    assert await copy_of(await opened(path), opened, tmp_path) == (set(HISTORY), "")


async def test_a_backup_restores_with_a_zero_in_a_logs_name(path, opened, tmp_path):
    zero(path, *(found.start() for found in re.finditer(b"me07", path.read_bytes())))
    kept, _ = await copy_of(await opened(path), opened, tmp_path)
    assert kept > {item for item in HISTORY if "game07" not in item}


async def test_no_zeroed_byte_is_an_outage_or_fails_a_backup(path, opened, tmp_path):
    sound, chance = path.read_bytes(), Random(1)
    for n, page in enumerate(range(PAGE_BYTES, len(sound), 2 * PAGE_BYTES)):
        # A page's structure is at its two ends.
        places = [page + at for at in (*range(20), *range(PAGE_BYTES - 40, PAGE_BYTES))]
        path.write_bytes(sound)
        zero(path, chance.choice([place for place in places if sound[place]]))
        store = await opened(path)
        kept, _ = await copy_of(store, opened, tmp_path, f"copy{n}")
        assert len(kept & set(HISTORY)) >= len(HISTORY) / 2
        assert len([record async for record in store.scan(RecordKind.GAMES)]) <= len(GAMES)
        with suppress(StoreDamaged):
            await store.commit([Append("g", b"x", 0), Put(RecordKind.OPEN, "g", b"x")])
        await store.close()
