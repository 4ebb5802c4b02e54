import asyncio
import resource

import pytest
from redis import Redis

from bot.emulator import Fault
from bot.intake import handlers
from eventstore.stores.port import Append, Put, RecordKind
from tests.bot.failures.watching import (
    accepted,
    address,
    calls,
    eventually,
    fetch,
    health_becomes,
    store_of,
    until,
)
from tests.world import PATIENCE


async def confirms_nothing_until_mended(world, listen, spoil, mend):
    party = await world.lobby(1)
    await world.telegram.drained(PATIENCE)
    spoil()
    tap = party.lobby.tap(world.people[1], "Join")
    assert await health_becomes(listen, "store_down") == 503
    await asyncio.sleep(1.2)  # The bot tries again meanwhile.
    assert (tap.answered, world.telegram.pending) == (False, 1)
    assert await fetch(listen, "/healthz") == (503, '{"status": "store_down"}')
    await asyncio.to_thread(mend)
    assert await health_becomes(listen, "ok") == 200
    await world.telegram.drained(PATIENCE)
    await world.group.wait_for(lambda message: world.people[1].name in message.text, PATIENCE)
    assert len(await accepted(party, "join")) == 1


async def test_nothing_is_confirmed_while_redis_is_dead(world, redis_server, caplog):
    await world.start(REDIS_URL=redis_server.url, ONUW_LISTEN=(listen := address()))
    await confirms_nothing_until_mended(world, listen, redis_server.kill, redis_server.start)
    assert caplog.text.count("the store is down") == 1


async def test_nothing_is_confirmed_while_redis_is_full(world, redis_server):
    await world.start(REDIS_URL=redis_server.url, ONUW_LISTEN=(listen := address()))
    with Redis.from_url(redis_server.url) as redis:
        await confirms_nothing_until_mended(
            world,
            listen,
            lambda: redis.config_set("maxmemory", 1),
            lambda: redis.config_set("maxmemory", 0),
        )


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="only Linux limits another process")
async def test_nothing_is_confirmed_while_the_disk_is_full(world):
    bot = await world.spawn(ONUW_LISTEN=(listen := address()))
    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    await confirms_nothing_until_mended(
        world,
        listen,
        lambda: resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, (8192, usual[1])),
        lambda: resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, usual),
    )


async def test_a_full_store_does_not_send_a_message_again_and_again(world, redis_server):
    await world.start(REDIS_URL=redis_server.url, ONUW_LISTEN=(listen := address()))
    stuck = world.telegram.inject(Fault("hang", method="sendMessage"))
    world.group.say(world.people[0], world.from_menu("/onww"))
    await until(world, lambda: stuck.hits)
    with Redis.from_url(redis_server.url) as redis:
        redis.config_set("maxmemory", 1)
        await health_becomes(listen, "store_down")
        world.telegram.clear_faults()
        await asyncio.sleep(1.5)
        assert [call.status for call in calls(world, "sendMessage")] == [0]
        redis.config_set("maxmemory", 0)
    await world.group.wait_for_button("Deal", PATIENCE)


async def test_an_update_that_raises_is_reported_and_set_aside(running, monkeypatch, caplog):
    caplog.set_level("ERROR")

    async def broken(request):
        raise ValueError

    world = running
    monkeypatch.setitem(handlers.GROUP_COMMANDS, "roles", broken)
    party = await world.lobby(1)
    world.telegram.push({"message": {"chat": "not a chat"}})
    assert "went wrong" in (await world.reply_to(world.people[0], "/roles")).text
    assert await party.press(party.lobby, world.people[1], "join") == "You are in."
    await world.telegram.drained(PATIENCE)
    assert caplog.messages == [
        "an update cannot be read, and is set aside",
        f"an update of game {party.id} in chat {party.group.id} failed",
    ]


async def test_a_damaged_log_or_record_is_set_aside_and_other_games_go_on(running, caplog):
    world, listen = running, address()
    damaged = await world.lobby(1)
    unreadable = await world.lobby(1, world.telegram.group("Unreadable"))
    sound = await world.lobby(1, world.telegram.group("Sound"))
    await world.stop()
    async with store_of(world) as store:
        await store.acquire()
        records = (
            (RecordKind.GROUPS, str(unreadable.group.id)),
            (RecordKind.SENT, sound.id),
            (RecordKind.WAITING, "1"),
            (RecordKind.META, "heard_at"),
        )
        await store.commit([Append(damaged.id, b"{", None), *(Put(*at, b"{") for at in records)])
    unreadable.group.say(world.people[0], "/game")
    await world.start(ONUW_LISTEN=listen)

    assert await sound.press(sound.lobby, world.people[1], "join") == "You are in."
    assert "over" in await damaged.press(damaged.lobby, world.people[1], "join")
    assert (await world.lobby(1)).id != damaged.id
    assert f"game {damaged.id} is set aside: entry" in caplog.text

    assert await unreadable.press(unreadable.lobby, world.people[1], "join") == "You are in."

    async def one_is_counted():
        return "onuw_games_set_aside 1.0" in (await fetch(listen, "/metrics"))[1]

    await eventually(one_is_counted)
    assert await health_becomes(listen, "ok") == 200
