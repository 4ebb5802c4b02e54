"""What every store promises."""

import asyncio
import random
from contextlib import suppress

import pytest
from fakeredis import FakeServer
from fakeredis.aioredis import FakeAsyncRedisConnection

from eventstore.stores.opening import open_store
from eventstore.stores.port import (
    Append,
    DropLog,
    LeaseLost,
    Put,
    Receipt,
    RecordKind,
    StoreBusy,
    StoreUnavailable,
)
from eventstore.stores.redis.store import RedisStore


@pytest.fixture(params=["sqlite", "fakeredis", "redis"])
async def connect(request, tmp_path):
    """Opens one more store object on the same data, as another process would."""
    url = request.getfixturevalue("redis_url") if request.param == "redis" else None
    fake = {"connection_class": FakeAsyncRedisConnection, "server": FakeServer()}
    opened = []

    def connect():
        if request.param == "fakeredis":
            opened.append(RedisStore("redis://127.0.0.1", **fake))
        else:
            opened.append(open_store(url, tmp_path / "data"))
        return opened[-1]

    yield connect
    for store in opened:
        await store.close()


@pytest.fixture
async def store(connect):
    store = connect()
    assert await store.acquire()
    return store


async def everything(store):
    return [change async for change in store.dump()]


async def test_a_store_that_was_never_written_reads_as_empty(connect):
    store = connect()
    assert await store.read("g") == []
    assert await store.get(RecordKind.GAMES, ["g"]) == [None]
    assert await store.receipts(["1"]) == [None]
    assert [record async for record in store.scan(RecordKind.GAMES)] == []
    assert await everything(store) == []


async def test_a_log_reads_from_any_start_up_to_any_limit(store):
    entries = [b"%d" % n for n in range(12)]
    assert await store.commit([Append("g", entry, n) for n, entry in enumerate(entries)])
    assert await store.read("g") == entries
    assert await store.read("g", 9) == entries[9:]
    assert await store.read("g", 8, 3) == entries[8:11]
    assert await store.read("g", 0, 0) == await store.read("g", 12) == []


@pytest.mark.parametrize("expected", [0, 2])
async def test_a_wrong_version_writes_no_part_of_the_write(store, expected):
    await store.commit([Append("g", b"first", 0)])
    write = [Put(RecordKind.OPEN, "g", b"x"), Receipt("1", b"x"), Append("other", b"x", None)]
    assert not await store.commit([*write, Append("g", b"second", expected)])
    assert await everything(store) == [Append("g", b"first", 0)]


async def test_a_dropped_log_starts_again_from_nothing(store):
    await store.commit([Append("g", b"old", 0), Append("h", b"old", 0)])
    assert await store.commit([DropLog("g"), Append("g", b"new", 0), DropLog("h")])
    assert await everything(store) == [Append("g", b"new", 0)]


@pytest.mark.parametrize(
    "text", ["", " ", "007", "1e3", "🐺 'a\"\\*[\r\n", pytest.param("ж" * 50_000, id="long")]
)
async def test_names_and_values_come_back_exactly(store, text):
    name, value = text[:40], text.encode() + b"\0" * len(text[:1])
    write = [Receipt(name, value), Put(RecordKind.PEOPLE, name, value), Append(name, value, 0)]
    assert await store.commit(write)
    assert await store.commit([Append(name, value, 1)])
    assert await store.read(name) == [value, value]
    assert await store.get(RecordKind.PEOPLE, [name]) == await store.receipts([name]) == [value]
    assert [record async for record in store.scan(RecordKind.PEOPLE)] == [(name, value)]
    assert await everything(store) == [*write, Append(name, value, 1)]


async def test_look_ups_answer_each_key_in_the_order_asked(store):
    await store.commit(
        [Put(RecordKind.GAMES, "a", b"1"), Put(RecordKind.OPEN, "b", b"2"), Receipt("a", b"")]
    )
    assert await store.get(RecordKind.GAMES, ["b", "a", "a"]) == [None, b"1", b"1"]
    assert await store.receipts(["b", "a"]) == [None, b""]
    assert await store.get(RecordKind.GAMES, []) == await store.receipts([]) == []


async def test_more_than_a_page_of_everything_comes_back_once(store):
    records = {str(n): b"%d" % n for n in range(1100)}
    write = [Put(RecordKind.GAMES, key, value) for key, value in records.items()]
    write += [Receipt(key, value) for key, value in records.items()]
    write += [Append("long", value, n) for n, value in enumerate(records.values())]
    write += [Append(f"short{n}", b"x", 0) for n in range(70)]
    assert await store.commit(write)
    assert sorted([item async for item in store.scan(RecordKind.GAMES)]) == sorted(records.items())
    assert await store.get(RecordKind.GAMES, list(records)) == list(records.values())
    assert sorted(map(repr, await everything(store))) == sorted(map(repr, write))


async def test_concurrent_writes_end_as_if_made_one_at_a_time_in_order(store):
    chance = random.Random(1)
    logs, records, receipts = {}, {}, {}

    def any_change():
        name, value = chance.choice("abc"), b"%d" % chance.randrange(10**6)
        append = Append(name, value, chance.choice([None, None, 0, 1, 2]))
        put = Put(
            chance.choice([RecordKind.OPEN, RecordKind.SENT]), name, chance.choice([value, None])
        )
        return chance.choice([append, append, put, put, Receipt(name, value), DropLog(name)])

    def model(write):
        after = dict(logs)
        for change in write:
            if isinstance(change, DropLog):
                after[change.log] = []
            elif isinstance(change, Append):
                if change.expected not in (None, len(after.get(change.log, []))):
                    return False
                after[change.log] = [*after.get(change.log, []), change.entry]
        logs.update(after)
        records.update({(c.record_kind, c.key): c for c in write if isinstance(c, Put)})
        receipts.update({c.key: c for c in write if isinstance(c, Receipt)})
        return True

    for size in [1, 2, 3, 5, 8] * 4 + [600]:
        writes = [[any_change() for _ in range(chance.randrange(5))] for _ in range(size)]
        assert await asyncio.gather(*map(store.commit, writes)) == [model(w) for w in writes]
        assert set(await everything(store)) == {
            *(Append(log, entry, n) for log in logs for n, entry in enumerate(logs[log])),
            *(put for put in records.values() if put.value is not None),
            *receipts.values(),
        }


async def test_a_cancelled_or_malformed_write_harms_no_other(store):
    logs = ["a", "\ud800", "c"]
    cancelled, malformed, good = (
        asyncio.create_task(store.commit([Append(log, b"x", 0)])) for log in logs
    )
    await asyncio.sleep(0)
    cancelled.cancel()
    assert await good
    with pytest.raises(UnicodeError):
        await malformed
    assert await store.read("c") == [b"x"]


async def test_a_dump_leaves_out_what_is_written_while_it_runs(store):
    before = [Put(RecordKind.OPEN, "g", b"1"), *(Append("g", b"x", n) for n in range(600))]
    await store.commit(before)
    dump = store.dump()
    first = await anext(dump)
    await store.commit(
        [Append("g", b"y", 600), Append("h", b"y", 0), Put(RecordKind.META, "k", b"y")]
    )
    assert await store.read("h") == [b"y"]
    assert [first, *[change async for change in dump]] == before


async def test_a_dump_keeps_what_is_changed_packed_or_deleted_while_it_runs(store):
    names = [str(n) for n in range(600)]
    before = [
        Put(kind, name, b"1") for kind in (RecordKind.GAMES, RecordKind.OPEN) for name in names
    ]
    before += [Append(log, b"%d" % n, n) for log in "abcd" for n in range(3)]
    await store.commit(before)
    await store.pack("a")
    dump, later = store.dump(), store.dump()
    first = await anext(dump)
    await store.commit([Put(RecordKind.GAMES, name, b"2") for name in names])
    await store.commit([Put(RecordKind.OPEN, name, None) for name in names])
    await store.commit([DropLog("a"), DropLog("b"), Append("b", b"new", 0), Append("c", b"3", 3)])
    await store.pack("c")
    assert Append("b", b"new", 0) in [change async for change in later]
    assert sorted(map(repr, [first, *[c async for c in dump]])) == sorted(map(repr, before))


@pytest.mark.parametrize("last", [b"", b"\xff\r", b"two\nlines"])
async def test_a_packed_log_reads_grows_and_drops_as_before(store, last):
    entries = [*(b"%d" % n for n in range(510)), last]
    await store.commit([Append("g", entry, n) for n, entry in enumerate(entries)])
    await store.pack("g")
    await store.pack("never written")
    assert await store.read("g") == entries
    assert not await store.commit([Append("g", b"more", 0)])
    assert await store.commit([Append("g", b"more", 511)])
    entries.append(b"more")
    for _ in range(2):
        assert await store.read("g", 8, 3) == entries[8:11]
        assert await store.read("g", 509) == entries[509:]
        assert await everything(store) == [Append("g", e, n) for n, e in enumerate(entries)]
        await store.pack("g")
    assert await store.commit([DropLog("g"), Append("g", b"new", 0)])
    assert await store.read("g") == [b"new"]


async def test_a_second_process_can_read_but_not_write(store, connect):
    second = connect()
    with suppress(StoreBusy):
        assert not await second.acquire()
    with pytest.raises(LeaseLost):
        await second.commit([Append("g", b"second", 0)])
    assert await second.read("g") == []
    assert await store.acquire()
    assert await store.commit([Append("g", b"first", 0)])
    assert await second.read("g") == [b"first"]


async def test_closing_finishes_the_writes_in_hand_and_frees_the_lease(store, connect):
    in_hand = asyncio.create_task(store.commit([Append("g", b"x", 0)]))
    await asyncio.sleep(0)
    await store.close()
    assert await in_hand
    successor = connect()
    assert await successor.acquire()
    assert await successor.read("g") == [b"x"]


async def test_a_closed_store_stays_closed(store):
    await store.close()
    for call in (store.acquire, lambda: store.commit([]), lambda: store.read("g")):
        with pytest.raises(StoreUnavailable):
            await call()


async def test_an_order_needs_no_lease_and_leaves_the_writer_its_own(connect):
    operator, writer = connect(), connect()
    await operator.order({"a": b"1", "b": b"2"})
    assert await writer.acquire()
    appends = (writer.commit([Append("g", b"x", None)]) for _ in range(20))
    await asyncio.gather(operator.order({"a": None, "c": b""}), *appends)
    assert await writer.get(RecordKind.ORDERS, ["a", "b", "c"]) == [None, b"2", b""]
    assert await writer.commit([Append("g", b"x", 20), Put(RecordKind.ORDERS, "b", None)])
    assert [record async for record in operator.scan(RecordKind.ORDERS)] == [("c", b"")]
    assert Put(RecordKind.ORDERS, "c", b"") in await everything(writer)
    with pytest.raises(StoreUnavailable):
        await operator.commit([Append("g", b"x", None)])
