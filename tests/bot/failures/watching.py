"""What an operator can see of a bot, and shorthands that these tests share."""

import asyncio
from contextlib import asynccontextmanager

import aiohttp

from bot.screens.screen import button
from eventstore.log.chain import Entry, entries
from eventstore.stores.opening import open_store
from tests.redis_server import free_port
from tests.world import PATIENCE


def address():
    return f"127.0.0.1:{free_port()}"


async def eventually(question):
    """Ask again until the answer is true, and give it."""
    async with asyncio.timeout(PATIENCE):
        while not (answer := await question()):  # noqa: ASYNC110
            await asyncio.sleep(0.05)
    return answer


async def until(world, condition):
    return await world.telegram.until(condition, PATIENCE)


async def fetch(listen, path, method="GET", **options):
    try:
        async with aiohttp.request(method, f"http://{listen}{path}", **options) as response:
            return response.status, await response.text()
    except aiohttp.ClientConnectionError:
        return 0, ""


async def health_becomes(listen, status):
    """Gives the HTTP status that came with it."""

    async def reported():
        code, body = await fetch(listen, "/healthz")
        return f'"{status}"' in body and code

    return await eventually(reported)


@asynccontextmanager
async def store_of(world):
    store = open_store(world.config.redis_url, world.config.data_dir)
    try:
        yield store
    finally:
        await store.close()


async def accepted(party, kind):
    """The commands of this kind that the game's log holds as accepted."""
    async with store_of(party.world) as store:
        log = entries(party.id, await store.read(party.id), Entry)
    return [entry.command for entry in log if entry.command.type == kind and not entry.refusal]


async def running_clock(party):
    async def clock():
        state = await party.state()
        return state.clock.ends_at and state.clock

    return await eventually(clock)


async def time_given_back(party, clock):
    """Waits until the deadline has moved from that of this clock, and gives the milliseconds."""

    async def moved():
        return (await running_clock(party)).ends_at - clock.ends_at

    return await eventually(moved)


async def switch_on(world, group, setting):
    page = await world.reply_to(world.admin, "/settings", group)
    await page.tap_data(world.admin, button("", "set", "", setting, 1).data).answer(PATIENCE)


def calls(world, method, chat=None):
    return [
        call
        for call in world.telegram.calls
        if call.method == method and (chat is None or call.params.get("chat_id") == chat.id)
    ]


async def polls_pass(world, count=2):
    """By then the bot has handled and confirmed all that came before."""
    before = world.telegram.call_counts["getUpdates"]
    await until(world, lambda: world.telegram.call_counts["getUpdates"] >= before + count)
