from contextlib import AsyncExitStack

import pytest

from tests.bot.miniapp.tables import app_settings, page_of
from tests.world import World


@pytest.fixture
async def world(tmp_path):
    async with World(tmp_path) as world:
        yield await world.start(**app_settings())


@pytest.fixture
async def pages(world):
    """Opens the table for each of these people."""
    async with AsyncExitStack() as stack:

        async def open_for(party, people=None):
            opening = (page_of(world, person, party.id) for person in people or party.people)
            return [await stack.enter_async_context(each) for each in opening]

        yield open_for


