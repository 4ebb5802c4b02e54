import asyncio

import pytest_asyncio

from tests.bot.miniapp.page.phone import Phone
from tests.world import PATIENCE, World

# The scenery takes no room and no taps, and is slow to paint with no graphics card.
NO_SCENERY = """const plain = new CSSStyleSheet();
plain.replaceSync(".landscape, .stump { display: none }");
document.adoptedStyleSheets = [plain];"""


@pytest_asyncio.fixture(loop_scope="module")
async def world(tmp_path, browser):
    """Time is real, as it is for the browser, except where a test skips it."""
    async with World(tmp_path) as world:
        with asyncio.get_running_loop().skipping_waits(False):
            yield world
    assert world.telegram.rejected == []


@pytest_asyncio.fixture(loop_scope="module")
async def phones(browser, world):
    """Gives a new phone. The test fails if a page has an error, or breaks its own policy."""
    trouble = []
    context = await browser.new_context(
        viewport={"width": 390, "height": 760}, reduced_motion="reduce"
    )
    context.set_default_timeout(PATIENCE * 1000)
    context.on("weberror", lambda error: trouble.append(error.error))
    context.on(
        "console", lambda said: "Content Security" in said.text and trouble.append(said.text)
    )
    await context.route("https://**", lambda route: route.abort())
    await context.add_init_script(NO_SCENERY)

    async def new_phone():
        return Phone(await context.new_page())

    yield new_phone
    await context.close()
    assert trouble == []
