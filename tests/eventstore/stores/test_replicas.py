"""Redis with replicas and Sentinels."""

import asyncio
import signal
from contextlib import ExitStack

import pytest

from eventstore.stores.opening import open_store
from eventstore.stores.port import Append, LeaseLost, Put, Receipt, RecordKind, StoreUnavailable
from eventstore.stores.redis import link
from tests.conftest import installed
from tests.redis_failover import COPY_AT_ONCE, Replica, ReplicatedRedis, Sentinel
from tests.redis_server import RedisServer, free_port


@pytest.fixture
def run():
    installed("redis-server")
    with ExitStack() as running:
        yield running.enter_context


@pytest.fixture
async def connect(run, tmp_path):
    opened = []

    def connect(url, min_replicas=None):
        opened.append(open_store(url, tmp_path, min_replicas))
        return opened[-1]

    yield connect
    for store in opened:
        await store.close()


@pytest.fixture
async def pair(run):
    primary = run(RedisServer(*COPY_AT_ONCE))
    replica = run(Replica(primary))
    await replica.in_step()
    return primary, replica


async def test_nothing_is_answered_until_the_replica_has_it(pair, connect, monkeypatch):
    primary, replica = pair
    store = connect(primary.url, 1)
    assert await store.acquire()
    assert await store.commit([Append("g", b"answered", 0)])
    assert await store.warnings() == await store.caveats() == []

    monkeypatch.setattr(link, "REPLICA_WAIT_SECONDS", 0.05)
    replica.ask("REPLICAOF", "NO", "ONE")
    too_few = "ONUW_MIN_REPLICAS is 1, and 0 confirmed"
    with pytest.raises(StoreUnavailable, match=too_few):
        await store.commit([Append("g", b"cut off", 1), Receipt("7", b"")])
    assert await connect(replica.url).read("g") == [b"answered"]
    # The primary has that update's receipt, which must not answer its repeat.
    with pytest.raises(StoreUnavailable, match=too_few):
        await store.receipts(["7"])
    await store.close()
    store = connect(primary.url, 1)
    with pytest.raises(StoreUnavailable, match=too_few):
        await store.acquire()

    monkeypatch.undo()
    replica.ask("REPLICAOF", "127.0.0.1", primary.port)
    await replica.in_step()
    assert await store.acquire()
    assert await store.receipts(["7"]) == [b""]
    assert await connect(replica.url).read("g") == [b"answered", b"cut off"]


async def test_the_operator_hears_of_replicas_that_do_not_fit_the_setting(
    pair, connect, monkeypatch, caplog
):
    monkeypatch.setattr("eventstore.stores.redis.checks.REPLICA_WAIT_SECONDS", 0.05)
    primary, _ = pair
    [warning] = await connect(primary.url, 2).warnings()
    assert "ONUW_MIN_REPLICAS is 2" in warning
    [caveat] = await connect(primary.url).caveats()
    assert "a failover can lose taps" in caveat
    await connect(primary.url).scrub()
    assert "could not be scrubbed from the disk of a replica" in caplog.text


async def test_the_lease_ends_if_the_store_comes_back_with_fewer_writes(redis_server, connect):
    store = connect(redis_server.url)
    assert await store.acquire()
    await store.commit([Append("g", b"kept", 0)])
    [log] = redis_server.folder.rglob("*.incr.aof")
    earlier = log.read_bytes()
    await store.commit([Put(RecordKind.PEOPLE, "1", b"lost")])
    redis_server.kill()
    log.write_bytes(earlier)
    redis_server.start()
    assert redis_server.ask("EXISTS", "onuw:lease")
    await asyncio.sleep(0.01)  # The client sees that its connections have closed.
    with pytest.raises(LeaseLost):
        await store.commit([Append("g", b"decided on what was lost", 1)])
    assert not await store.acquire()
    assert await store.acquire()
    assert await store.read("g") == [b"kept"]


async def test_a_failover_keeps_what_was_answered_and_has_one_writer(connect):
    async with ReplicatedRedis() as redis:
        url = redis.url.replace("//", f"//127.0.0.1:{free_port()},")  # One Sentinel is down.
        store, standby = connect(url), connect(url)
        assert await store.acquire()
        assert not await standby.acquire()
        await store.commit([Put(RecordKind.PEOPLE, "1", b"Zebedee")])
        await store.commit([Put(RecordKind.PEOPLE, "1", None)])
        await store.scrub()
        for server in redis.servers:
            await server.until(lambda info: info["aof_rewrite_in_progress"] == 0)
            assert all(b"Zebedee" not in f.read_bytes() for f in server.folder.rglob("*.aof"))

        behind, ahead = redis.replicas
        behind.process.send_signal(signal.SIGSTOP)
        redis.primary.ask("CLIENT", "KILL", "TYPE", "replica")
        assert await store.commit([Append("g", b"answered", 0)])
        redis.primary.process.kill()
        behind.process.send_signal(signal.SIGCONT)
        await redis.fail_over()
        assert redis.primary is ahead
        await redis.heal()

        assert await standby.acquire()
        with pytest.raises(LeaseLost):
            await store.commit([Append("g", b"stale", 1)])
        assert await standby.commit([Append("g", b"next", 1)])
        assert await store.read("g") == [b"answered", b"next"]


async def test_sentinel_urls_carry_passwords_and_a_database_and_show_neither_password(run, connect):
    primary = run(RedisServer())
    sentinel = run(Sentinel(primary, 1, 30_000))
    primary.ask("ACL", "SETUSER", "bot", "on", ">hunter/2", "~*", "&*", "+@all")
    sentinel.ask("ACL", "SETUSER", "default", ">hunter3")
    url = f"redis+sentinel://bot:hunter%2F2@127.0.0.1:{sentinel.port}/onuw/3?sentinel_password="
    store = connect(url + "hunter3", 0)
    assert await store.acquire()
    assert "db3" in primary.ask("INFO")
    for wrong, cause in [
        (url + "hunter4", "password"),
        (url.replace("onuw", "x") + "hunter3", "'x'"),
    ]:
        with pytest.raises(StoreUnavailable, match=f"No master found.*{cause}") as failure:
            await connect(wrong).acquire()
        assert "hunter" not in str(failure.value)
        assert "<redis" not in str(failure.value)
