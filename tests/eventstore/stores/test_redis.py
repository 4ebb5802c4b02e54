import asyncio
import gzip
import signal
import sys
import traceback
from asyncio.subprocess import PIPE

import pytest
from redis import Redis
from redis.asyncio import Connection

from eventstore.stores.port import (
    RECEIPT_SECONDS,
    Append,
    DropLog,
    LeaseLost,
    Put,
    Receipt,
    RecordKind,
    StoreDamaged,
    StoreUnavailable,
)
from eventstore.stores.redis import link as redis_link
from eventstore.stores.redis.store import RedisStore
from tests.games import NAMES, random_game

HOLDER = """
import asyncio, sys
from eventstore.stores.redis.store import RedisStore

async def main():
    store = RedisStore(sys.argv[1])
    print(await store.acquire(), flush=True)
    sys.stdin.read()

asyncio.run(main())
"""
FIRST = [Append("g", b"x", 0)]


@pytest.fixture
def admin(redis_server):
    with Redis.from_url(redis_server.url, protocol=2) as client:
        yield client


@pytest.fixture
async def connect(redis_server):
    opened = []

    def connect(login="", **options):
        opened.append(RedisStore(redis_server.url.replace("//", f"//{login}"), **options))
        return opened[-1]

    yield connect
    for store in opened:
        await store.close()


@pytest.fixture
async def store(connect):
    store = connect()
    assert await store.acquire()
    return store


async def test_a_log_is_a_stream_and_a_receipt_expires_by_itself(store, admin):
    await store.commit([*FIRST, Receipt("7", b"x")])
    assert admin.xrange("onuw:log:g") == [(b"0-1", {b"entry": b"x"})]
    assert RECEIPT_SECONDS - 60 < admin.ttl("onuw:receipts:") <= RECEIPT_SECONDS


async def test_receipts_take_little_memory(store, admin):
    await store.commit([Receipt(f"{700_000_000 + n}.{n:08x}", b"abcdefgh:12") for n in range(300)])
    assert sum(map(admin.memory_usage, admin.keys("onuw:receipt*"))) < 300 * 36


async def test_a_store_of_format_1_keeps_its_receipts_and_is_stamped_by_its_writer(connect, admin):
    admin.mset({"onuw:format": 1, "onuw:receipt:107": "old"})
    store = connect()
    assert await store.receipts(["107"]) == [b"old"]
    assert admin.get("onuw:format") == b"1"
    await store.acquire()
    assert admin.get("onuw:format") == b"3"
    await store.commit([Receipt("108", b"new")])
    assert await store.receipts(["107", "108", "109"]) == [b"old", b"new", None]
    assert {r async for r in store.dump()} == {Receipt("107", b"old"), Receipt("108", b"new")}


async def test_damaged_receipts_stop_no_update(store, admin):
    admin.set("onuw:receipts:1", "foreign")
    assert await store.receipts(["107"]) == [None]
    assert [item async for item in store.dump()] == []
    assert await store.commit([Receipt("107", b"x")])
    assert await store.receipts(["107"]) == [b"x"]


async def test_the_lease_of_a_killed_process_is_free_at_once(redis_server, connect, admin):
    holder = await asyncio.create_subprocess_exec(
        sys.executable, "-c", HOLDER, redis_server.url, stdin=PIPE, stdout=PIPE
    )
    standby = connect()
    try:
        assert await holder.stdout.readline() == b"True\n"
        admin.persist("onuw:lease")
        assert not await standby.acquire()
    finally:
        holder.kill()
        await holder.communicate()
    assert await standby.acquire()


async def test_a_paused_holder_loses_the_lease_and_cannot_write(connect):
    paused, standby = connect(lease_seconds=0.05), connect()
    assert await paused.acquire()
    await asyncio.sleep(0.1)
    assert await standby.acquire()
    with pytest.raises(LeaseLost):
        await paused.commit(FIRST)
    assert not await paused.acquire()
    assert not await paused.acquire()
    await paused.close()
    assert await standby.commit(FIRST)


@pytest.mark.parametrize("held_in_between", [False, True])
async def test_a_break_in_the_lease_is_told_once(store, connect, admin, held_in_between):
    admin.delete("onuw:lease")
    if held_in_between:
        other = connect()
        assert await other.acquire()
        await other.close()
    assert not await store.acquire()
    with pytest.raises(LeaseLost):
        await store.commit(FIRST)
    assert await store.acquire()
    assert await store.commit(FIRST)


async def test_a_renewal_restores_the_time_and_a_dropped_subscription(store, connect, admin):
    admin.client_kill_filter(_type="pubsub")
    admin.pexpire("onuw:lease", 4000)
    assert await store.acquire()
    assert 4000 < admin.pttl("onuw:lease") <= 10_000
    assert not await connect().acquire()


async def test_a_user_without_pubsub_or_config_still_has_a_safe_store(connect, admin):
    admin.execute_command("ACL SETUSER bot on >pw ~onuw:* resetchannels +@all -@admin")
    store = connect("bot:pw@")
    assert await store.acquire()
    assert not await connect().acquire()
    assert await store.acquire()
    assert await store.commit(FIRST)
    await store.scrub()
    assert await store.warnings() == []
    settings, rewriting = await store.caveats()
    assert "does not show its settings" in settings
    assert "refuses BGREWRITEAOF" in rewriting


async def test_an_acknowledged_write_survives_a_kill_of_redis(store, connect, redis_server):
    await store.commit(FIRST)
    redis_server.kill()
    with pytest.raises(StoreUnavailable):
        await store.commit([Append("g", b"y", 1)])
    await store.close()
    redis_server.start()
    again = connect()
    assert await again.acquire()
    assert await again.read("g") == [b"x"]


async def test_a_write_that_times_out_is_not_sent_again(connect, redis_server, monkeypatch):
    monkeypatch.setattr(redis_link, "TIMEOUT_SECONDS", 1)
    store = connect()
    await store.acquire()
    await store.commit([])
    redis_server.process.send_signal(signal.SIGSTOP)
    try:
        with pytest.raises(StoreUnavailable, match="Timeout"):
            await store.commit([Append("feed", b"x", None)])
    finally:
        redis_server.process.send_signal(signal.SIGCONT)
    assert await connect().read("feed") == [b"x"]


async def test_a_full_redis_keeps_a_write_whole_or_not_at_all(store, connect, admin):
    await store.commit([Put(RecordKind.OPEN, "old", b"x")])
    admin.config_set("maxmemory", 1)
    with pytest.raises(StoreUnavailable, match="maxmemory"):
        await store.commit([*FIRST, Put(RecordKind.OPEN, "old", None)])
    assert [item async for item in store.dump()] == [Put(RecordKind.OPEN, "old", b"x")]
    await store.close()
    again = connect()
    assert await again.acquire()
    assert await again.commit([Put(RecordKind.OPEN, "old", None), *FIRST])
    assert [item async for item in again.dump()] == FIRST


@pytest.mark.parametrize("key", ["onuw:log:bad", "onuw:shelf:sent"])
async def test_a_foreign_key_fails_only_the_write_that_touches_it(store, admin, key):
    admin.set(key, "foreign")
    bad = [Receipt("1", b"x"), Append("bad", b"x", None), Put(RecordKind.SENT, "k", b"x")]
    failed, kept = await asyncio.gather(*map(store.commit, [bad, FIRST]), return_exceptions=True)
    assert isinstance(failed, StoreDamaged)
    assert key in str(failed)
    assert kept is True
    assert await store.receipts(["1"]) == [None]


async def test_a_dump_that_stalls_past_its_snapshots_life_fails(store, admin):
    await store.commit([Put(RecordKind.GAMES, "g", b"x"), *FIRST])
    dump = store.dump()
    await anext(dump)
    [snapshot] = admin.smembers("onuw:snapshots")
    assert 0 < admin.ttl(snapshot) <= 60
    admin.delete(snapshot)
    await store.commit([DropLog("g")])
    with pytest.raises(StoreUnavailable, match="try again"):
        _ = [item async for item in dump]


async def test_a_redis_that_cannot_write_to_its_disk_can_be_dumped(store, admin, redis_server):
    await store.commit(FIRST)
    (redis_server.folder / "dump.rdb" / "in the way").mkdir(parents=True)
    admin.config_set("save", "3600 1")
    admin.bgsave()
    await redis_server.until(lambda info: info["rdb_last_bgsave_status"] == "err")
    with pytest.raises(StoreUnavailable, match="MISCONF"):
        await store.commit([Append("g", b"y", 1)])
    assert [item async for item in store.dump()] == FIRST
    admin.config_set("save", "")


async def test_no_answer_of_a_dump_or_a_read_grows_with_history(store, monkeypatch):
    sizes, read_response = [], Connection.read_response

    async def measured(*arguments, **options):
        answer = await read_response(*arguments, **options)
        sizes.append(len(repr(answer)))
        return answer

    async def largest_answer_after(games):
        await store.commit([Put(RecordKind.GAMES, str(n), b"x") for n in games])
        await store.commit([Append(log, b"x", None) for n in games for log in (str(n), "feed")])
        sizes.clear()
        assert len([item async for item in store.dump()]) == 3 * len(await store.read("feed"))
        return max(sizes)

    monkeypatch.setattr(Connection, "read_response", measured)
    early = await largest_answer_after(range(1000, 1600))
    assert await largest_answer_after(range(1600, 3000)) < 1.2 * early


async def test_a_packed_log_is_gzipped_lines_in_a_fraction_of_the_memory(store, admin):
    log = random_game(1, names=NAMES).log
    await store.commit([Append("g", entry, n) for n, entry in enumerate(log)])
    plain = admin.memory_usage("onuw:log:g", samples=0)
    await store.pack("g")
    assert not admin.exists("onuw:log:g")
    assert gzip.decompress(admin.get("onuw:packed:g")).splitlines() == log
    assert admin.memory_usage("onuw:packed:g") < plain / 3


@pytest.mark.parametrize(
    "damage",
    [
        [("SET", "onuw:log:bad", "foreign")],
        [("DEL", "onuw:log:bad"), ("SET", "onuw:packed:bad", gzip.compress(b"x\nx")[:-3])],
        [("LPUSH", "onuw:packed:bad", "foreign")],
    ],
)
async def test_a_damaged_log_is_named_and_is_no_outage(store, admin, damage):
    await store.commit([Append("bad", b"x", 0), Append("bad", b"x", 1), *FIRST])
    for command in damage:
        admin.execute_command(*command)
    with pytest.raises(StoreDamaged, match=":bad is damaged"):
        await store.read("bad")
    await store.pack("bad")
    named, kept = [item async for item in store.dump()]
    assert ":bad is damaged" in str(named)
    assert [kept] == FIRST
    assert await store.commit([DropLog("bad")])
    assert [item async for item in store.dump()] == FIRST


@pytest.mark.parametrize("length", ["1", "two"])
async def test_a_wrong_length_fails_only_the_write_to_its_log(store, admin, length):
    await store.commit([Append("bad", b"x", 0), Append("bad", b"x", 1)])
    admin.hset("onuw:logs", "bad", length)
    bad = [Receipt("1", b"x"), Append("bad", b"x", 2)]
    failed, kept = await asyncio.gather(*map(store.commit, [bad, FIRST]), return_exceptions=True)
    assert (type(failed), kept, await store.receipts(["1"])) == (StoreDamaged, True, [None])


async def test_damaged_records_are_skipped_and_named(store, admin, caplog):
    await store.commit(FIRST)
    admin.set("onuw:shelf:sent", "foreign")
    assert [record async for record in store.scan(RecordKind.SENT)] == []
    named, *rest = [item async for item in store.dump()]
    assert "onuw:shelf:sent is damaged" in str(named)
    assert str(named) in caplog.text
    assert rest == FIRST


async def test_a_scrub_waits_for_a_dump_that_still_holds_what_was_deleted(store, admin):
    await store.commit([Put(RecordKind.GAMES, "g", b"x"), Put(RecordKind.PEOPLE, "1", b"Zebedee")])
    dump = store.dump()
    await anext(dump)
    await store.commit([Put(RecordKind.PEOPLE, "1", None)])
    scrubbing = asyncio.create_task(store.scrub())
    assert [item.value async for item in dump if not scrubbing.done()] == [b"Zebedee"]
    assert admin.keys("onuw:snapshot*") == []
    await scrubbing


async def test_a_newer_format_is_refused(store, connect, admin):
    admin.incr("onuw:format")
    older = connect()
    for call in (older.acquire, lambda: older.read("g")):
        with pytest.raises(StoreUnavailable, match=r"format is 4 .* upgrade onuw"):
            await call()


@pytest.mark.parametrize(
    ("name", "value"),
    [("appendonly", "no"), ("appendfsync", "everysec"), ("maxmemory-policy", "allkeys-lru")],
)
async def test_each_unsafe_setting_gets_a_warning(store, admin, name, value):
    assert await store.warnings() == await store.caveats() == []
    admin.config_set(name, value)
    (warning,) = await store.warnings()
    assert f"{name} {value}" in warning


async def test_scrub_rewrites_the_aof_without_what_was_deleted(store, admin, redis_server):
    def on_disk():
        return b"".join(file.read_bytes() for file in redis_server.folder.rglob("*.aof*"))

    await store.commit([Put(RecordKind.PEOPLE, "1", b"Zebedee")])
    # A slow rewrite that still holds the name is under way when it is deleted.
    admin.config_set("rdb-key-save-delay", 200_000)
    admin.bgrewriteaof()
    await store.commit([Put(RecordKind.PEOPLE, "1", None)])
    assert b"Zebedee" in on_disk()
    await store.scrub()
    async with asyncio.timeout(20):
        while admin.info("persistence")["aof_rewrite_in_progress"]:  # noqa: ASYNC110
            await asyncio.sleep(0.02)
    assert b"Zebedee" not in on_disk()


async def test_a_wrong_password_is_never_shown(connect, admin):
    admin.config_set("requirepass", "right")
    store = connect(":hunter2@")
    with pytest.raises(StoreUnavailable) as failure:
        await store.acquire()
    assert "hunter2" not in store.name + "".join(traceback.format_exception(failure.value))


@pytest.mark.parametrize(
    "url",
    [
        "http://:hunter2@127.0.0.1",
        "redis://:hunter2?x=1@127.0.0.1",
        "redis://hunter2:1?x=1@127.0.0.1",
        "redis://127.0.0.1?hunter2=1",
        "redis://:hunter2@",
        "redis://:hunter2@127.0.0.1:port",
        "redis+sentinel://:hunter2@127.0.0.1:1,127.0.0.1:2",
        "redis+sentinel://:hunter2@127.0.0.1:1,/onuw",
        "redis+sentinel://:hunter2@127.0.0.1:1,127.0.0.1:x/onuw",
        "redis+sentinel://:hunter2@127.0.0.1:1/onuw/first",
        "redis+sentinel://127.0.0.1:1/onuw?hunter2=1",
    ],
)
def test_a_malformed_url_is_refused_without_being_shown(url):
    with pytest.raises(ValueError, match="REDIS_URL") as failure:
        RedisStore(url)
    assert "hunter2" not in "".join(traceback.format_exception(failure.value))
