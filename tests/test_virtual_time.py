"""The chat tests are only as sound as the time and the deals that they are given."""

import asyncio
import socket
import threading
import time

import pytest
from redis.asyncio import Redis

from tests import virtual_time as loops
from tests.conftest import installed
from tests.redis_failover import ReplicatedRedis
from tests.redis_server import free_port
from tests.world import World

pytestmark = pytest.mark.usefixtures("virtual_time")


async def test_a_year_passes_at_once_and_time_never_runs_back():
    loop = asyncio.get_running_loop()
    began, year = loop.time(), 365 * 24 * 3600
    await asyncio.sleep(year)
    assert loop.time() - began == pytest.approx(year, abs=0.01)
    with loop.skipping_waits(False):
        assert loop.time() - began >= year


async def test_time_stands_still_for_a_thread():
    async with asyncio.timeout(0.001):
        assert await asyncio.to_thread(lambda: time.sleep(0.05) or "done") == "done"


async def test_time_stands_still_for_redis(redis_url):
    async with asyncio.timeout(0.001), Redis.from_url(redis_url) as redis:
        assert await redis.blpop("nothing", 0.05) is None


async def test_time_stands_still_while_replicas_and_sentinels_start():
    installed("redis-server")
    async with asyncio.timeout(0.01), ReplicatedRedis(replicas=1) as redis:
        await redis.replicas[0].in_step()


async def test_a_free_port_is_never_given_twice_nor_one_that_the_system_gives_out():
    ports = {free_port() for _ in range(5)}
    with socket.create_server(("127.0.0.1", 0)) as server:
        assert (len(ports), max(ports) < server.getsockname()[1]) == (5, True)


async def test_time_stands_still_for_bytes_that_the_system_delivers_late(monkeypatch):
    def send_late(self, data):
        self.sent += len(data)
        threading.Timer(0.05, socket.socket.send, (self, bytes(data))).start()
        return len(data)

    monkeypatch.setattr(loops._CountedSocket, "send", send_late)
    accepted = asyncio.Queue()
    server = await asyncio.start_server(lambda *ends: accepted.put_nowait(ends), "127.0.0.1", 0)
    async with server, asyncio.timeout(0.001):
        _, client = await asyncio.open_connection(*server.sockets[0].getsockname())
        client.write(b"hello")
        reader, writer = await accepted.get()
        assert await reader.read(5) == b"hello"
        client.close()
        assert await reader.read() == b""
        writer.close()


async def test_a_chosen_deal_is_dealt_and_its_night_lasts_as_long_as_is_set(tmp_path):
    cards, center = ["tanner", "werewolf", "witch"], ["seer", "werewolf", "robber"]
    async with World(tmp_path) as world:
        await world.start(ONUW_NIGHT_SECONDS=30)
        party = await world.lobby(3, deck=cards + center, cards=cards, center=center)
        await party.deal()
        state = await party.state()
        assert [state.dealt[at] for at in ("p1", "p2", "p3", "c1", "c2", "c3")] == cards + center
        await asyncio.sleep(29)
        assert (await party.state()).period == state.period
        await asyncio.sleep(2)
        assert (await party.state()).period != state.period
