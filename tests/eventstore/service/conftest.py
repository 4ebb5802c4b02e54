import asyncio
from random import Random

import pytest

from engine.settings import Settings
from eventstore.concurrency.tasks import Tasks
from eventstore.service.seeds import Seeds
from eventstore.service.service import Service
from tests.stand_ins import LoopClock


async def in_this_process(function, *args):
    return function(*args)


async def no_backlog():
    return 0


async def keep_in_touch(service):
    """As a front end does whose line is up, and on which nothing arrives."""
    while True:
        await service.timers.caught_up(service.clock.now(), next_within=10)
        await asyncio.sleep(10)


@pytest.fixture
async def start(store, virtual_time):
    """Starts a service on the store. One that is running is dropped first, as in a crash."""
    running, clock = [], LoopClock()

    async def start(seed=0, down_for=0):
        if running:
            await running.pop().stop()
        await asyncio.sleep(down_for)
        tasks = Tasks()
        service = Service(
            store,
            tasks,
            clock=clock,
            seeds=Seeds(Random(seed)),
            executor=in_this_process,
            backlog=no_backlog,
            defaults=Settings(),
        )
        running.append(service)
        await service.start()
        tasks.start(keep_in_touch(service), "the front end")
        return service

    yield start
    for service in running:
        await service.stop()
