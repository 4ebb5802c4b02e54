import pytest
import pytest_asyncio
from playwright.async_api import async_playwright

from tests.world import World

# Chromium would start a process for each of these in every window, even with no screen. The flag
# replaces Playwright's own list, so the rest repeats what matters of that.
NO_EXTRAS = (
    "--disable-features=SpareRendererForSitePerProcess,PreloadTopChromeWebUI,InitialWebUI,"
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,WebUIReloadButton,AimEnabled,"
    "LensOverlay,MediaRouter,OptimizationHints,PaintHolding,HttpsUpgrades,PreconnectToSearch,"
    "NetworkTimeServiceQuerying,DestroyProfileOnBrowserClose"
)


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
        browser = await playwright.chromium.launch(executable_path=chromium_path, args=[NO_EXTRAS])
        yield browser
        await browser.close()
