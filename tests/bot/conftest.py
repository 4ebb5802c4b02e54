import pytest

from tests.world import World


@pytest.fixture
async def world(tmp_path):
    """No bot runs yet. Whatever a test does, Telegram must have found nothing malformed."""
    async with World(tmp_path) as world:
        yield world
    assert world.telegram.rejected == []


@pytest.fixture
async def running(world):
    return await world.start()
