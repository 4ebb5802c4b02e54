from contextlib import AsyncExitStack

import pytest

from tests.bot.miniapp.tables import app_settings, page_of


@pytest.fixture
async def serving(world):
    return await world.start(ONUW_NIGHT_SECONDS=20, **app_settings())


@pytest.fixture
async def pages(serving):
    """Opens the table for each of these people."""
    async with AsyncExitStack() as stack:

        async def open_for(party, people=None):
            opening = (page_of(serving, person, party.id) for person in people or party.people)
            return [await stack.enter_async_context(each) for each in opening]

        yield open_for
