import asyncio
import os
import resource
import sqlite3
import sys
from asyncio.subprocess import PIPE
from contextlib import asynccontextmanager, closing

import pytest

from eventstore.stores.opening import SQLITE_FILE, SqliteStore
from eventstore.stores.port import (
    RECEIPT_SECONDS,
    Append,
    DropLog,
    Put,
    Receipt,
    RecordKind,
    StoreBusy,
    StoreUnavailable,
)

WRITER = """
import asyncio, pathlib, sys
from eventstore.stores.port import Append
from eventstore.stores.opening import SqliteStore

async def main():
    store = SqliteStore(pathlib.Path(sys.argv[1]))
    await store.acquire()
    await store.commit([Append("g", b"kept", 0)])
    print("redis" in sys.modules, flush=True)
    sys.stdin.read()

asyncio.run(main())
"""


@pytest.fixture
def path(tmp_path):
    return tmp_path / "data" / SQLITE_FILE


@asynccontextmanager
async def opened(*arguments):
    store = SqliteStore(*arguments)
    try:
        yield store
    finally:
        await store.close()


def query(path, sql):
    with closing(sqlite3.connect(path)) as db:
        return db.execute(sql).fetchall()


async def test_a_second_process_is_refused_until_the_first_is_killed(path):
    first = await asyncio.create_subprocess_exec(
        sys.executable, "-c", WRITER, path, stdin=PIPE, stdout=PIPE
    )
    async with opened(path) as second:
        try:
            imported_redis = await first.stdout.readline()
            assert imported_redis == b"False\n"
            with pytest.raises(StoreBusy, match="Another process"):
                await second.acquire()
        finally:
            first.kill()
            await first.communicate()
        assert await second.acquire()
        assert await second.read("g") == [b"kept"]


async def test_reading_makes_no_file_and_sees_a_store_made_later(path):
    async with opened(path) as reader, opened(path) as writer:
        assert await reader.read("g") == []
        assert not path.parent.exists()
        await writer.acquire()
        await writer.commit([Append("g", b"x", 0)])
        assert await reader.read("g") == [b"x"]


async def test_every_file_is_private(store, path):
    await store.commit([Append("g", b"x", 0)])
    assert {file.stat().st_mode & 0o777 for file in path.parent.iterdir()} == {0o600}
    assert path.parent.stat().st_mode & 0o777 == 0o700


async def test_only_taking_the_lease_raises_an_older_format(store, path):
    await store.close()
    query(path, "PRAGMA user_version = 1")
    async with opened(path) as newer:
        await newer.read("g")
        await newer.order({"any": b"order"})
        assert query(path, "PRAGMA user_version") == [(1,)]
        await newer.acquire()
        assert query(path, "PRAGMA user_version") == [(3,)]


async def test_a_newer_format_is_refused(store, path):
    await store.close()
    query(path, "PRAGMA user_version = 4")
    async with opened(path) as older:
        for call in (older.acquire, lambda: older.read("g")):
            with pytest.raises(StoreUnavailable, match=r"format is 4 .* upgrade onuw"):
                await call()


async def test_receipts_expire_and_later_writes_prune_them(path):
    now = 1000
    async with opened(path, lambda: now) as store:
        await store.acquire()
        await store.commit([Receipt("old", b"x")])
        now += RECEIPT_SECONDS - 1
        assert await store.receipts(["old"]) == [b"x"]
        now += 1
        assert await store.receipts(["old"]) == [None]
        assert [item async for item in store.dump()] == []
        await store.commit([Receipt("new", b"x")])
    assert query(path, "SELECT key FROM receipts") == [("new",)]


async def test_scrub_leaves_no_deleted_byte_in_any_file(store, path):
    def on_disk():
        return b"".join(file.read_bytes() for file in path.parent.iterdir())

    await store.commit([Put(RecordKind.PEOPLE, "1", b"Zebedee"), Append("g", b"Zebedee" * 2000, 0)])
    await store.scrub()
    await store.commit([Put(RecordKind.PEOPLE, "1", None), DropLog("g")])
    assert b"Zebedee" in on_disk()
    await store.scrub()
    assert b"Zebedee" not in on_disk()


async def test_a_full_disk_writes_nothing_and_the_store_recovers(store):
    write = [Put(RecordKind.OPEN, "g", b"x"), Append("g", os.urandom(2_000_000).hex().encode(), 0)]
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (1_000_000, limits[1]))
    try:
        with pytest.raises(StoreUnavailable):
            await store.commit(write)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert await store.get(RecordKind.OPEN, ["g"]) == [None]
    assert await store.commit(write)


async def test_a_folder_that_cannot_be_made_is_an_outage_until_it_can(path):
    path.parent.write_text("in the way")
    async with opened(path) as store:
        for call in (store.acquire, lambda: store.read("g")):
            with pytest.raises(StoreUnavailable, match=SQLITE_FILE):
                await call()
        path.parent.unlink()
        assert await store.acquire()


async def test_a_corrupt_file_is_left_alone_and_is_an_outage_until_mended(store, path):
    await store.commit([Append("g", b"x", 0)])
    await store.close()
    sound = path.read_bytes()
    path.write_bytes(b"garbage" * 1000)
    async with opened(path) as again:
        for call in (again.acquire, lambda: again.read("g")):
            with pytest.raises(StoreUnavailable, match="not a database"):
                await call()
        assert path.read_bytes() == b"garbage" * 1000
        path.write_bytes(sound)
        assert await again.acquire()
        assert await again.commit([Append("g", b"y", 1)])


async def test_no_write_or_look_up_does_more_work_as_history_grows(path, monkeypatch):
    steps = []
    connect = sqlite3.connect

    def counting_connect(*args, **options):
        db = connect(*args, **options)
        db.set_progress_handler(lambda: steps.append(1), 1)
        return db

    async def steps_of_a_turn(name):
        steps.clear()
        await store.commit([*changes(name), Append("feed", b"x", None)])
        await store.read(name)
        await store.get(RecordKind.GAMES, [name, "other"])
        await store.receipts([name, "other"])
        assert [record async for record in store.scan(RecordKind.OPEN)] == []
        await store.commit(
            [DropLog(name), Put(RecordKind.GAMES, name, None), Put(RecordKind.OPEN, "", None)]
        )
        return len(steps)

    def changes(name):
        return [Append(name, b"x", 0), Put(RecordKind.GAMES, name, b"x"), Receipt(name, b"x")]

    monkeypatch.setattr(sqlite3, "connect", counting_connect)
    async with opened(path) as store:
        await store.acquire()
        await steps_of_a_turn("warm-up")
        early = await steps_of_a_turn("early")
        for_history = ([*changes(str(n)), Append("feed", b"x", None)] for n in range(1000))
        await asyncio.gather(*map(store.commit, for_history))
        assert await steps_of_a_turn("late") < early * 1.2


async def test_several_may_be_the_first_to_write_to_an_empty_folder(tmp_path):
    for attempt in range(10):
        stores = [SqliteStore(tmp_path / f"{attempt}.sqlite3") for _ in range(3)]
        try:
            await asyncio.gather(*(each.order({str(n): b"1"}) for n, each in enumerate(stores)))
            assert await stores[0].get(RecordKind.ORDERS, ["0", "1", "2"]) == [b"1"] * 3
        finally:
            await asyncio.gather(*(each.close() for each in stores))
