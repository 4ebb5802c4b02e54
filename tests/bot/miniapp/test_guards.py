"""Who gets a table, the limits on them, and what outlasts a failure."""

import asyncio
from unittest.mock import patch

import aiohttp
import pytest
from aiohttp import WSCloseCode, web

from bot.emulator import launch
from bot.intake.flood import BURST
from bot.miniapp.connection import HELLO_SECONDS, STALL_SECONDS
from bot.miniapp.launch import LIFETIME_SECONDS, read_launch
from bot.miniapp.messages import MOST_BYTES
from bot.miniapp.tables import MOST_CONNECTIONS
from eventstore.stores.opening import open_store
from tests.alone import Alone
from tests.bot.miniapp.tables import app_settings, bare_socket, get_table, init_data, page_of
from tests.world import settle

ADD_COMPUTER = {"verb": "computer", "args": []}


async def why_closed(page):
    await page.until(lambda: page.closed)
    last = page.received[-1]
    assert (last["type"], bool(last["text"])) == ("closed", True)
    return last["why"]


async def test_only_a_fresh_launch_that_was_signed_for_this_bot_is_taken(serving):
    world, party = serving, await serving.lobby(3)
    ana, ben, _ = party.people
    good, now = init_data(world, ana), world.telegram.date()
    for header in (
        "",
        "tma ",
        f"Bearer {good}",
        f"tma {good.partition('&hash')[0]}",
        f"tma {good[:-1]}%C3%A9",
        f"tma {good.replace(str(ana.id), str(ben.id))}",
        f"tma {launch.init_data('1:another', ana, now)}",
        f"tma {init_data(world, ana, age=LIFETIME_SECONDS + 5)}",
    ):
        status, body = await get_table(world, ana, party.id, header)
        assert (status, body["why"]) == (401, "unsigned"), header
    old = f"tma {init_data(world, ana, age=LIFETIME_SECONDS - 60)}"
    assert (await get_table(world, ana, party.id, old))[0] == 200
    assert (await get_table(world, ana, "nosuchgame"))[0] == 404


async def test_the_test_environment_signs_with_the_bare_token(world):
    data = launch.init_data("1:a", world.people[0], 5)
    assert read_launch(data, "1:a/test").user.id == world.people[0].id


async def test_a_table_is_for_its_group_and_a_game_alone_for_its_player(serving):
    world, party, alone = serving, await serving.lobby(3), Alone(serving, serving.people[5])
    await alone.begin()
    assert (await get_table(world, world.stranger, party.id))[0] == 403
    async with page_of(world, world.stranger, party.id) as page:
        assert await why_closed(page) == "forbidden"
    world.group.join(world.stranger)
    assert (await get_table(world, world.stranger, party.id))[0] == 200
    assert (await get_table(world, world.stranger, alone.id))[0] == 403
    async with page_of(world, alone.person, "") as page:
        assert page.table["game"] == alone.id


@pytest.mark.parametrize("whom", ["person", "chat"])
async def test_a_block_reaches_a_table_that_is_open(world, pages, whom):
    party = await world.lobby(3)
    _, ben, _ = await pages(party)
    blocked = party.people[1] if whom == "person" else world.group
    assert (await world.cli("block", "--", blocked.id)).returncode == 0
    assert await why_closed(ben) == "forbidden"
    assert (await get_table(world, party.people[1], party.id))[0] == 403


async def test_a_group_that_is_no_longer_allowed_gets_no_table(serving):
    party = await serving.lobby(3)
    await serving.stop()
    await serving.start(ONUW_ALLOWED_CHATS=-1)
    await asyncio.sleep(1)
    assert (await get_table(serving, party.people[0], party.id))[0] == 403


async def test_a_bad_message_is_refused_with_its_cause(serving):
    party = await serving.lobby(3)
    act = {"type": "act", "id": "12345678", "game": party.id, "verb": "join"}
    for send, message, cause in (
        ("send_str", "{", "Invalid JSON"),
        ("send_bytes", b"{}", "must be text"),
        ("send_json", act | {"verb": "win"}, "verb"),
        ("send_json", act | {"id": "1"}, "id"),
        ("send_json", act | {"args": [1]}, "args.0"),
    ):
        async with page_of(serving, party.people[0], party.id) as page:
            await getattr(page.socket, send)(message)
            assert await why_closed(page) == "bad_message"
            assert cause in page.received[-1]["detail"]
    async with page_of(serving, party.people[0], party.id) as page:
        for verb, *args in (["vote"], ["vote", "p99"], ["pick", "x", "p1"], ["claim", "seer"]):
            answer = await page.do({"verb": verb, "args": args})
            assert answer["refused"]
            assert "no longer works" in answer["text"]
        await page.socket.send_str(" " * (MOST_BYTES + 1))
        await page.until(lambda: page.closed)
        assert page.socket.close_code == WSCloseCode.MESSAGE_TOO_BIG
    async with bare_socket(serving) as silent, asyncio.timeout(HELLO_SECONDS + 2):
        assert (await silent.receive()).type is aiohttp.WSMsgType.CLOSE


async def test_the_table_and_the_buttons_share_one_flood_limit(world, pages):
    party = await world.lobby(3)
    [ana] = await pages(party, party.people[:1])
    answers = [await ana.do({"verb": "hand", "args": []}) for _ in range(BURST + 1)]
    assert "Too many taps" not in answers[BURST - 5]["text"]
    assert "Too many taps" in answers[-1]["text"]
    assert "Too many taps" in await party.press(party.lobby, party.people[0], "leave")


async def test_one_connection_too_many_closes_that_persons_oldest(world, pages):
    party = await world.lobby(3)
    oldest, *rest = await pages(party, party.people[:1] * (MOST_CONNECTIONS + 1))
    assert await why_closed(oldest) == "too_many"
    await rest[0].do(ADD_COMPUTER)
    await rest[-1].until(lambda: len(rest[-1].table["seats"]) == 4)


async def test_one_who_opens_tables_without_end_is_refused_for_a_while(world, serving):
    party = await world.lobby(3)
    ana, ben, _ = party.people
    statuses = [(await get_table(world, ana, party.id))[0] for _ in range(BURST + 10)]
    assert set(statuses[:BURST]) == {200}
    assert 429 in statuses
    assert (await get_table(world, ben, party.id))[0] == 200
    await asyncio.sleep(1)
    assert (await get_table(world, ana, party.id))[0] == 200


async def test_a_reader_who_stalls_slows_nobody_and_is_dropped(world, pages):
    party = await world.lobby(3)
    ana, ben, stalled = await pages(party)
    send, loop = web.WebSocketResponse.send_str, asyncio.get_running_loop()

    async def with_one_buffer_full(socket, text):
        if f'"you":"{stalled.table["you"]}"' in text:
            await asyncio.Event().wait()
        await send(socket, text)

    with patch.object(web.WebSocketResponse, "send_str", with_one_buffer_full):
        began = loop.time()
        for _ in range(3):
            await ana.do(ADD_COMPUTER)
        await ben.until(lambda: len(ben.table["seats"]) == 6)
        assert loop.time() - began < 0.1
        await stalled.until(lambda: stalled.closed, STALL_SECONDS + 2)


@pytest.mark.parametrize("failure", ["drop", "crash"])
async def test_an_action_that_is_sent_again_is_not_done_twice(serving, failure):
    world, party = serving, await serving.lobby(3)
    stop = {"verb": "stop", "args": []}
    async with page_of(world, party.people[0], party.id) as page:
        first = await page.do(ADD_COMPUTER, "computer-1")
        assert len((await party.state()).players) == 4
        assert "sure" in (await page.do(stop, "stopping-1"))["text"]
        if failure == "crash":
            await world.crash()
            await page.until(lambda: page.closed)
            assert page.received[-1]["type"] != "closed"
            await world.start()
            await asyncio.sleep(1)
    async with page_of(world, party.people[0], party.id) as page:
        assert await page.do(ADD_COMPUTER, "computer-1") == first
        await page.do(stop, "stopping-1")
        assert (page.table["phase"], len(page.table["seats"])) == ("lobby", 4)
        await page.do(ADD_COMPUTER, "computer-2")
        assert len(page.table["seats"]) == 5


async def test_a_standby_turns_tables_away_until_it_takes_over(world, redis_url):
    active = open_store(redis_url, world.folder)
    assert await active.acquire()
    await world.start(REDIS_URL=redis_url, **app_settings())
    await asyncio.sleep(0.5)
    assert (await get_table(world, world.people[0], "any"))[0] == 503
    with pytest.raises(aiohttp.WSServerHandshakeError, match="503"):
        async with bare_socket(world):
            pass
    await active.close()
    party = await world.lobby(3)
    assert (await get_table(world, party.people[0], party.id))[0] == 200


async def test_opening_a_table_and_acting_in_secret_costs_no_call(world, pages):
    party = await world.lobby(3)
    await party.deal()
    await settle()
    calls = len(world.telegram.calls)
    for page in await pages(party):
        tappable = [each for each in page.table["seats"] + page.table["center"] if each["tap"]]
        await page.do(tappable[0]["tap"] if tappable else page.button("act"))
    await settle()
    assert {call.method for call in world.telegram.calls[calls:]} <= {"getUpdates"}
