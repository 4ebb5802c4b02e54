"""The bot and its commands on a store that is replicated, locked down, unsuitable or damaged."""

import asyncio

import pytest

from tests.bot.failures.watching import accepted, address, health_becomes, store_of
from tests.conftest import installed
from tests.redis_failover import ReplicatedRedis, Sentinel
from tests.redis_server import RedisServer, free_port
from tests.world import PATIENCE


@pytest.fixture(autouse=True)
def _redis_is_installed():
    installed("redis-server")


async def test_whoever_was_told_that_they_are_in_stays_in_through_a_failover(world):
    async with ReplicatedRedis(replicas=1) as redis:
        await world.spawn(REDIS_URL=redis.url, ONUW_LISTEN=(listen := address()))
        party = await world.lobby(2)
        await world.telegram.drained(PATIENCE)
        await redis.fail_over()
        tap = party.lobby.tap(world.people[2], "Join")
        assert await health_becomes(listen, "store_down") == 503
        assert not tap.answered  # The new primary has no replica yet.
        await redis.heal()
        assert await tap.answer(PATIENCE) == "You are in."
        assert len(await accepted(party, "join")) == 2


@pytest.mark.parametrize(
    ("kind", "database", "named"),
    [
        ("cluster", 0, "is a Redis Cluster"),
        ("cluster", 1, "is a Redis Cluster"),
        ("replica", 0, "is a read-only replica"),
        ("sentinel", 0, "is a Sentinel"),
    ],
)
async def test_an_unsuitable_redis_is_refused_by_name(world, redis_server, kind, database, named):
    if kind == "sentinel":
        server = Sentinel(redis_server, 1, 30_000)
    elif kind == "cluster":
        server = RedisServer("--cluster-enabled", "yes", "--cluster-port", str(free_port()))
    else:
        server = RedisServer("--replicaof", "127.0.0.1", str(redis_server.port))
    with server:
        url = f"redis://127.0.0.1:{server.port}/{database}"
        run, doctor = await asyncio.gather(
            *(world.cli(c, REDIS_URL=url) for c in ("run", "doctor"))
        )
    assert (run.returncode, doctor.returncode) == (2, 1)
    assert named in run.stderr.splitlines()[-1]
    assert f"FAIL Redis at 127.0.0.1:{server.port}/{database} {named}" in doctor.stdout


async def test_a_managed_redis_passes_with_notes_and_a_failed_scrub_is_logged(world, caplog):
    hidden = ("--rename-command", "CONFIG", "", "--rename-command", "BGREWRITEAOF", "")
    with RedisServer(*hidden) as server:
        world.settings["REDIS_URL"] = server.url
        doctor = await world.cli("doctor")
        async with store_of(world) as store:
            await store.scrub()
    assert doctor.returncode == 0
    assert "note Redis does not show its settings, so they could not be checked" in doctor.stdout
    assert "note Redis refuses BGREWRITEAOF" in doctor.stdout
    assert "durable" not in doctor.stdout
    assert "erased data could not be scrubbed" in caplog.text


async def test_a_damaged_old_log_costs_only_its_own_replay(world, redis_server, caplog):
    await world.start(REDIS_URL=redis_server.url)
    old = await world.lobby()
    game = old.id
    await old.play_vote()
    await redis_server.until(lambda _: redis_server.ask("EXISTS", f"onuw:packed:{game}"))
    assert (await world.cli("audit", game)).returncode == 0
    redis_server.ask("SET", f"onuw:log:{game}", "foreign")

    assert "damaged" in (await world.reply_to(world.people[0], "/replay")).text
    assert f"game {game} cannot be replayed" in caplog.text
    party = await world.lobby(1)
    assert await party.press(party.lobby, world.people[1], "join") == "You are in."
    backup, replay = await world.cli("backup", "saved"), await world.cli("replay", game)
    assert (backup.returncode, replay.returncode) == (0, 1)
    assert all(f"onuw:log:{game} is damaged" in done.stderr for done in (backup, replay))
    assert (await world.cli("restore", "saved", REDIS_URL="")).returncode == 0
