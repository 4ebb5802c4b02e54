import json
import re
from io import BytesIO

import pytest
from aiohttp import request
from PIL import Image
from playwright.async_api import expect

from tests.bot.playground.test_playground import PHONE, buttons, key, scripted, visit  # noqa: F401

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def test_a_tall_picture_gives_way_to_its_caption_and_buttons(scripted, visit):  # noqa: F811
    await scripted.call("sendMessage", text="Lobby", reply_markup=buttons(Deal=None))
    page = await visit(scripted, viewport=PHONE, timezone_id="Asia/Tokyo")
    Image.new("L", (400, 1200)).save(photo := BytesIO(), "png")
    photo.seek(0)
    time = '<tg-time unix="1790000000" format="t">14:13 UTC</tg-time>'
    fields = {
        "chat_id": str(scripted.room.group.id),
        "photo": photo,
        "caption": f"<b>The village wins</b> at {time}",
        "parse_mode": "HTML",
        "reply_markup": json.dumps(buttons(Again="success")),
    }
    telegram = scripted.room.telegram
    async with request(
        "POST", f"{telegram.url}/bot{telegram.token}/sendPhoto", data=fields
    ) as sent:
        assert sent.ok
    caption = page.get_by_role("article").last.locator(".text")
    await expect(caption).to_have_text(re.compile(r"The village wins at 11:13\sPM"))
    await expect(caption).to_be_in_viewport(ratio=1)
    await expect(key(page, "Again")).to_be_in_viewport()


async def test_a_tap_that_is_answered_with_a_link_opens_the_private_chat(scripted, visit):  # noqa: F811
    telegram, host = scripted.room.telegram, scripted.room.host
    await scripted.call("sendMessage", text="Lobby", reply_markup=buttons(Deal=None))
    page = await visit(scripted)
    await key(page, "Deal").click()
    [tapped] = await telegram.until(
        lambda: [q for each in telegram.updates.pending if (q := each.update.get("callback_query"))]
    )
    link = f"https://t.me/{telegram.username}?start=panel"
    await scripted.call("answerCallbackQuery", callback_query_id=tapped["id"], url=link)
    await expect(page.locator("#subtitle")).to_contain_text("Private chat")
    await expect(page.locator(".own .text")).to_have_text("/start panel")
    assert [message.text for message in telegram.private(host).messages] == ["/start panel"]
