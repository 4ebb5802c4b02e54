"""The table in the playground."""

import pytest
from playwright.async_api import expect

from tests.bot.playground.test_playground import PHONE, key, start, visit  # noqa: F401

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def test_it_stands_beside_the_chat_for_whoever_you_are(start, visit):  # noqa: F811
    page = await visit(await start(), viewport={"width": 1280, "height": 720})
    table = page.frame_locator("#table iframe")
    await table.get_by_role("button", name="Fill with computers").click()
    await expect(page.locator("#log")).to_contain_text("Players: 5")
    await page.get_by_role("button", name="Add person").click()
    await page.get_by_role("button", name="Add", exact=True).click()
    await table.get_by_role("button", name="Join").click()
    await expect(page.locator("#log")).to_contain_text("Ana")


async def test_on_a_phone_the_button_opens_it(start, visit):  # noqa: F811
    page = await visit(await start(), viewport=PHONE)
    await expect(page.locator("#table")).to_be_hidden()
    await key(page, "Table").click()
    await expect(
        page.frame_locator("#table iframe").get_by_role("button", name="Deal")
    ).to_be_visible()
    await page.get_by_role("button", name="Close the table").click()
    await expect(key(page, "Deal")).to_be_in_viewport()
