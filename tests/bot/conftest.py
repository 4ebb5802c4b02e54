import pytest
import pytest_asyncio
from playwright.async_api import async_playwright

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


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def browser(chromium_path):
    """One Chromium for a file, whose tests must share its loop."""
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=chromium_path)
        yield browser
        await browser.close()
