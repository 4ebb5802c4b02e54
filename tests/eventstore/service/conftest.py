from random import Random

import pytest

from engine.settings import Settings
from eventstore.concurrency.tasks import Tasks
from eventstore.service.clock import Clock
from eventstore.service.seeds import Seeds
from eventstore.service.service import Service


class SetClock(Clock):
    """Stands still until a test moves it."""

    time = 1_800_000_000_000

    def now(self):
        return self.time


async def in_this_process(function, *args):
    return function(*args)


async def no_backlog():
    return 0


@pytest.fixture
def clock():
    return SetClock()


@pytest.fixture
async def start(store, clock):
    """Starts a service on the store, in place of the one before, as a restart does."""
    running = []

    async def start(seed=0):
        if running:
            await running.pop().stop()
        service = Service(
            store,
            Tasks(),
            clock=clock,
            seeds=Seeds(Random(seed)),
            executor=in_this_process,
            backlog=no_backlog,
            defaults=Settings(),
        )
        running.append(service)
        await service.start()
        return service

    yield start
    for service in running:
        await service.stop()
