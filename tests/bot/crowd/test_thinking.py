"""Computers play on when the worker in which they think is slow, or dead."""

import asyncio
import os
import threading
from concurrent.futures.process import BrokenProcessPool

import aiohttp
import pytest

from bot.runtime.workers import Workers
from tests.alone import Alone
from tests.bot.chat.test_talk import day_with_computers
from tests.redis_server import free_port


@pytest.fixture
def worker(monkeypatch):
    """Has `before` awaited ahead of each thought, one at a time as in the real worker."""
    run, one_at_a_time = Workers.run, asyncio.Lock()

    def troubled(before):
        async def troubled_run(self, kind, function, *args):
            if kind == "thinking":
                async with one_at_a_time:
                    await before(args[0])
            return await run(self, kind, function, *args)

        monkeypatch.setattr(Workers, "run", troubled_run)

    return troubled


async def hangs(view):
    await asyncio.Event().wait()


async def is_slow(view):
    await asyncio.sleep(4)


async def dies(view):
    raise BrokenProcessPool


@pytest.mark.parametrize(
    ("trouble", "vote_seconds", "cause"),
    [(hangs, 45, "behind"), (is_slow, 5, "behind"), (dies, 45, "failed")],
)
async def test_every_computer_acts_talks_and_votes(
    world, worker, caplog, trouble, vote_seconds, cause
):
    worker(trouble)
    listen = f"127.0.0.1:{free_port()}"
    await world.start(
        ONUW_SEND_RATE=30, ONUW_DAY_SECONDS=60, ONUW_VOTE_SECONDS=vote_seconds, ONUW_LISTEN=listen
    )
    alone = Alone(world)
    await alone.begin("villager", ["werewolf", "seer", "robber", "troublemaker"])
    await alone.wait_for("ready")
    await asyncio.sleep(60)
    await asyncio.sleep(vote_seconds)
    await alone.wait_for("again")
    state = await alone.state()
    computers = set(state.lobby.computers)
    chose = {action.by for action in state.actions if getattr(action, "how", "") == "chose"}
    assert {"p3", "p4", "p5"} <= chose
    assert set(state.standing_claims) == set(state.votes) == computers
    assert sum("choose cheaply" in line for line in caplog.messages) == 1
    async with aiohttp.request("GET", f"http://{listen}/metrics") as response:
        assert f'onuw_hasty_moves_total{{cause="{cause}"}}' in await response.text()


async def test_a_groups_computers_think_before_those_of_games_alone(world, worker):
    thinkers = []

    async def votes_slowly(view):
        if view.phase == "vote":
            thinkers.append("group" if len(view.computers) == 2 else "alone")
            await asyncio.sleep(1)

    worker(votes_slowly)
    await world.start(ONUW_SEND_RATE=30, ONUW_DAY_SECONDS=600)
    party, _ = await day_with_computers(world, 2)
    others = [Alone(world, world.telegram.user(f"Guest{n}")) for n in range(4)]
    await asyncio.gather(*(each.day(None) for each in others))
    for each in others:
        each.group.say(each.person, "/wvote")
    await asyncio.sleep(0.5)
    party.group.say(party.people[0], f"/wvote@{world.telegram.username}")
    await asyncio.sleep(5)
    # While one of its moves is being stored, the worker takes somebody else's.
    assert thinkers[:5].count("group") == 2


async def test_a_story_is_found_off_the_loop_with_no_process_to_start():
    workers = Workers()
    assert await workers.run("stories", os.getpid) == os.getpid()
    assert await workers.run("stories", threading.get_ident) != threading.get_ident()
    workers.close()
