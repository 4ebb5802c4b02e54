"""The playground in Chromium, over HTTP, and from the command line."""

import asyncio
import json
import os
import re
import signal
import socket
from contextlib import AsyncExitStack, asynccontextmanager
from tempfile import NamedTemporaryFile
from types import SimpleNamespace

import pytest
import pytest_asyncio
from aiohttp import ClientSession, WSServerHandshakeError
from playwright.async_api import expect
from redis import Redis

from bot.emulator import Emulator
from bot.playground.room import MOST_PEOPLE, Room
from bot.playground.server import serving_page
from tests.processes import Process, environment, onuw
from tests.redis_server import free_port
from tests.world import PATIENCE, glance

pytestmark = pytest.mark.asyncio(loop_scope="module")

PHONE = {"width": 340, "height": 700}
CHAT_ALONE = {"width": 1000, "height": 720}
ONLY_SHOW = ("My card", "What I saw", "Replay", "Web page", "Log")
OUTSIDE = re.compile(r"^https?://(?!127\.0\.0\.1:)")
expect.set_options(timeout=PATIENCE * 1000)


@asynccontextmanager
async def playground(folder, *args, **settings):
    with NamedTemporaryFile() as out, NamedTemporaryFile() as err:
        env = environment(folder, {"TMPDIR": str(folder)} | settings)
        process = Process(["playground", *args], folder, env, [os.devnull, out.name, err.name])
        try:
            async with asyncio.timeout(PATIENCE):
                while not (line := out.readline()):
                    assert not err.peek(), err.read()
                    await asyncio.sleep(0.02)
            url = re.search(r"http://127\.0\.0\.1:\d+", line.decode())[0]
            async with ClientSession(url) as http:
                yield SimpleNamespace(process=process, url=url, http=http, errors=err.read)
        finally:
            process.kill()
            await process.wait()


@pytest_asyncio.fixture(loop_scope="module")
async def start(tmp_path):
    async with AsyncExitStack() as running:
        yield lambda port=0, **settings: running.enter_async_context(
            playground(tmp_path, "--port", port, **settings)
        )


@pytest_asyncio.fixture(loop_scope="module")
async def scripted():
    """A playground in which the test is the bot, and `call` makes its calls to the group."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        async with (
            Emulator() as telegram,
            serving_page(room := Room(telegram), listener),
            ClientSession(telegram.url, raise_for_status=True) as http,
        ):

            async def call(method, **params):
                params |= {"chat_id": room.group.id, "parse_mode": "HTML"}
                await http.post(f"/bot{telegram.token}/{method}", json=params)

            url = f"http://127.0.0.1:{listener.getsockname()[1]}"
            yield SimpleNamespace(url=url, room=room, call=call)


@pytest_asyncio.fixture(loop_scope="module")
async def visit(browser):
    """The test fails if a script throws, the policy blocks anything, or a request goes outside."""
    trouble = []

    async def refuse(route):
        trouble.append(route.request.url)
        await route.abort()

    async def opened(served, viewport=CHAT_ALONE, **options):
        context = await browser.new_context(locale="en-US", viewport=viewport, **options)
        context.set_default_timeout(PATIENCE * 1000)
        await context.route(OUTSIDE, refuse)
        context.on("weberror", lambda thrown: trouble.append(thrown.error))
        context.on("console", lambda m: "Security Policy" in m.text and trouble.append(m.text))
        page = await context.new_page()
        await page.goto(served.url)
        await key(page, "Deal").wait_for()
        return page

    yield opened
    for context in browser.contexts:
        await context.close()
    assert trouble == []


def buttons(**styles):
    row = [{"text": text, "callback_data": text, "style": style} for text, style in styles.items()]
    return {"inline_keyboard": [row]}


def key(page, label):
    return page.locator(".keyboard").get_by_role("button", name=label).last


async def tap(page, label):
    """Clicks an inline button, and gives the pop-up's text after closing it."""
    await key(page, label).wait_for()
    if label not in ONLY_SHOW:
        await glance()
    async with page.expect_response("**/tap") as response:
        await key(page, label).click()
    answer = await (await response.value).json()
    if answer["alert"]:
        await expect(page.locator("#popup-text")).to_have_text(answer["text"])
        await page.get_by_role("button", name="OK", exact=True).click()
    elif answer["text"]:
        await expect(page.get_by_role("status")).to_have_text(answer["text"])
    return answer["text"]


async def add_person(page, name):
    await page.get_by_role("button", name="Add person").click()
    await page.get_by_label("Name", exact=True).fill(name)
    await page.keyboard.press("Enter")
    await expect(page.locator("#people [aria-current=true] .name")).to_have_text(name)


async def lobby_of(served):
    """The room, and the bot's first message, as a page would get them."""
    async with served.http.ws_connect("/feed") as feed:
        while True:
            news = await feed.receive_json(timeout=PATIENCE)
            for message in news["messages"]:
                if "reply_markup" in message:
                    return news["room"], message


async def test_one_person_plays_computers_by_clicking_and_opens_the_replay(start, visit):
    page = await visit(await start())
    log = page.get_by_role("log")
    await tap(page, "Fill with computers")
    await expect(log).to_contain_text("Players: 5")
    await tap(page, "Deal")
    assert "You are " in await tap(page, "My card")
    if not (await tap(page, "🤖")).startswith(("You chose", "You suspect")):
        await tap(page, "Skip")
    assert "You went to bed as" in await tap(page, "What I saw")
    await page.get_by_role("combobox").fill("/claim villager")
    await page.keyboard.press("Enter")
    await expect(log).to_contain_text("Guest: Villager.")
    await tap(page, "Ready")
    await expect(log).to_contain_text("Tap who should die")
    assert "You voted for" in await tap(page, "🤖")
    await tap(page, "Replay")
    await expect(log).to_contain_text("The story of game")
    picture = log.get_by_role("img")
    assert await picture.evaluate("image => image.decode().then(() => image.naturalWidth)") > 300

    await tap(page, "Web page")
    async with page.context.expect_page() as opening:
        await log.get_by_role("link", name="Open", exact=True).click()
    replay = await opening.value
    await expect(replay.locator("body")).to_contain_text("Guest")
    assert await replay.evaluate("origin") == "null"
    await replay.close()

    await tap(page, "Log")
    async with page.expect_download() as downloading:
        await log.locator(".file", has_text=".jsonl").get_by_text("Download").click()
    export = await (await downloading.value).path()
    assert (await asyncio.to_thread(onuw, "audit", export, cwd=export.parent)).returncode == 0

    await key(page, "Step by step").click()
    await expect(log.locator(".own")).to_contain_text("/start replay_")
    await expect(log).to_contain_text("Step 1 of")


async def test_people_play_their_own_seats_and_their_words_stay_text(start, visit):
    page = await visit(await start(), viewport=PHONE)
    log, markup = page.get_by_role("log"), "<img src=x onerror=alert(1)>" + "w" * 200
    for name in ("<script>", "مريم"):
        await add_person(page, name)
        await tap(page, "Join")
    await expect(log).to_contain_text("Players: 3")
    await expect(log).to_contain_text("Guest, <script>, and")
    await page.get_by_role("combobox").fill(markup)
    await page.keyboard.press("Enter")
    await expect(log.locator(".own .text")).to_have_text(markup)
    await expect(log.locator("script, img")).to_have_count(0)
    await expect(log.locator(".own .text")).to_have_css("text-align", "start")
    await page.get_by_role("combobox").fill("\u2068Guest\u2069 گرگ است")
    await page.keyboard.press("Enter")
    await expect(log.locator(".own .text").last).to_have_css("text-align", "right")
    for box in ("html", "#scroller"):
        assert await page.locator(box).evaluate("box => box.scrollWidth <= box.clientWidth")

    await page.locator("#people").get_by_text("Guest").click()
    await tap(page, "Deal")
    await page.locator("#people").get_by_text("<script>").click()
    assert "You are " in await tap(page, "My card")
    await expect(page.locator("#popup-title")).to_have_text("Only <script> sees this")

    await page.get_by_role("button", name="Private chat").click()
    await page.get_by_role("button", name="Start").click()
    await expect(log.locator(".bot").first).to_be_visible()
    await page.locator("#people").get_by_text("Guest").click()
    await expect(log.get_by_role("article")).to_have_count(0)


async def test_a_message_counts_down_keeps_its_spoiler_takes_a_reply_and_vanishes(scripted, visit):
    group, ends = scripted.room.group, 1_790_000_000
    ben = scripted.room.add_person("Ben")
    html = (
        f'<a href="tg://user?id={ben.id}">Ben</a> is <tg-spoiler>the Tanner</tg-spoiler>. Vote '
        f'<tg-time unix="{ends}" format="r">soon</tg-time>'
    )
    await scripted.call("sendMessage", text="Lobby", reply_markup=buttons(Deal=None))
    page = await visit(scripted, viewport=PHONE)
    markup = buttons(Claim="primary", Ready="success", Stop="danger", Rules=None)
    await scripted.call("sendMessage", text=html, reply_markup=markup)
    board, shown = group.messages[-1], page.get_by_role("article").filter(has_text="Claim")
    for left, words in ((299, "in 4 minutes"), (59, "in 59 seconds"), (-10, "10 seconds ago")):
        await page.clock.set_fixed_time(ends - left)
        await expect(shown).to_contain_text(f"Vote {words}")
    colors = await shown.locator(".keyboard button").evaluate_all(
        "all => all.map(each => getComputedStyle(each).backgroundColor.match(/\\d+/g).map(Number))"
    )
    assert ["rgb"[color.index(max(color))] for color in colors[:3]] == ["b", "g", "r"]
    assert colors[3] not in colors[:3]
    await expect(page.locator("#people .unread")).to_have_text(["", "@"])

    await shown.get_by_role("button", name="Reply").click()
    await page.keyboard.type("No")
    await page.keyboard.press("Enter")
    await expect(page.locator(".own .excerpt")).to_contain_text("Ben is ░░░")
    await expect(page.locator("#replying")).to_be_hidden()
    assert (group.messages[-1].text, group.messages[-1].reply_to) == ("No", board)
    await expect(shown.get_by_text("the Tanner")).to_be_hidden()
    await shown.get_by_role("button", name="Show the spoiler").click()
    await expect(shown.get_by_text("the Tanner")).to_be_visible()
    await scripted.call("deleteMessage", message_id=board.id)
    await expect(shown).to_have_count(0)


async def test_an_ephemeral_message_shows_only_to_its_receiver(scripted, visit):
    room, call = scripted.room, scripted.call
    ben = room.add_person("Ben")
    await call("sendMessage", text="Lobby", reply_markup=buttons(Deal=None))
    lobby, page = room.group.messages[-1], await visit(scripted, viewport=PHONE)
    texts = page.locator(".bot .text:visible")
    for person, replace in ((room.host, False), (ben, True)):
        address = {
            "receiver_user_id": person.id,
            "callback_query_id": lobby.tap(person, "Deal").id,
            "replace_callback_query_message": replace,
        }
        panel = {"text": f"For {person.name}", "reply_markup": buttons(Vote=None)}
        await call("sendMessage", **panel, ephemeral_message_parameters=address)
    await call("sendMessage", text="For all")
    await expect(texts).to_have_text(["Lobby", "For Guest", "For all"])
    await expect(page.locator(".ephemeral")).to_contain_text("Only you can see this")

    await page.locator("#people").get_by_text("Ben").click()
    await expect(texts).to_have_text(["For Ben", "For all"])
    room.telegram.updates.pending.clear()
    await key(page, "Vote").click()
    [pending] = await room.telegram.until(lambda: room.telegram.updates.pending)
    query = pending.update["callback_query"]
    assert (query["from"]["id"], query["message"]["text"]) == (ben.id, "For Ben")
    await call("answerCallbackQuery", callback_query_id=query["id"])
    which = {"receiver_user_id": ben.id, "ephemeral_message_id": 2}
    await call("editEphemeralMessageText", **which, text="Voted")
    await expect(texts).to_have_text(["Voted", "For all"])
    await call("deleteEphemeralMessage", **which)
    await expect(texts).to_have_text(["Lobby", "For all"])


async def test_the_keyboard_alone_works_and_keeps_its_place_through_edits(start, visit):
    page = await visit(await start())
    log, fold = page.get_by_role("log"), page.get_by_role("button", name="Whole quote")
    await fold.press("Enter")
    await key(page, "Fill with computers").press("Enter")
    await expect(log).to_contain_text("Players: 5")
    await expect(key(page, "Fill with computers")).to_be_focused()
    await expect(fold).to_have_attribute("aria-expanded", "true")

    await page.get_by_role("combobox").press_sequentially("/de")
    await expect(page.get_by_role("option")).to_have_text(["/dealDeal the cards"])
    for pressed in ("ArrowDown", "Enter", "Enter"):
        await page.keyboard.press(pressed)
    await key(page, "My card").focus()
    for closing in ("Escape", "Enter"):
        await page.keyboard.press("Enter")
        await expect(page.get_by_role("dialog")).to_contain_text("You are ")
        await page.keyboard.press(closing)
        await expect(page.get_by_role("dialog")).to_be_hidden()
        await expect(key(page, "My card")).to_be_focused()


async def test_an_open_page_starts_afresh_when_a_killed_playground_comes_back(start, visit):
    first = await start(port := free_port())
    page = await visit(first)
    await add_person(page, "Ben")
    first.process.kill()
    await expect(page.get_by_text("The playground has stopped")).to_be_visible()
    await start(port)
    await expect(page.locator("#people .name")).to_have_text(["Guest"])
    await tap(page, "Fill with computers")
    await expect(page.get_by_role("log")).to_contain_text("Players: 5")


async def test_other_origins_and_hosts_are_refused(start):
    served = await start()
    other = f"http://127.0.0.1:{free_port()}"
    for headers in (
        {"Origin": other},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "same-site"},
        {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "iframe"},
        {"Host": "localhost.example"},
        {"Host": "rebound.example", "Origin": "http://rebound.example"},
    ):
        assert (await served.http.get("/", headers=headers)).status == 403
        posted = await served.http.post("/people", json={"name": "Eve"}, headers=headers)
        assert posted.status == 403
        with pytest.raises(WSServerHandshakeError, match="403"):
            await served.http.ws_connect("/feed", headers=headers)
    assert (await served.http.post("/people", data='{"name": "Eve"}')).status == 415
    room, _ = await lobby_of(served)
    assert [person["name"] for person in room["people"]] == ["Guest"]

    a_link = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}
    for headers in ({"Origin": served.url}, {"Host": "localhost:8765"}, a_link):
        page = await served.http.get("/", headers=headers)
        assert page.status == 200
        assert "default-src 'none'" in page.headers["Content-Security-Policy"]


async def test_bad_input_is_refused_in_one_line(start):
    served = await start()
    room, lobby = await lobby_of(served)
    here = {"person": room["people"][0]["id"], "chat": room["group"]["id"]}
    ben = await (await served.http.post("/people", json={"name": "Ben"})).json()
    for path, body, status in (
        ("/people", {"name": " \u200b"}, 400),
        ("/people", {"name": "n" * 65}, 400),
        ("/people", {"name": "\ud800"}, 400),
        ("/people", [], 400),
        ("/say", here | {"text": " \n"}, 400),
        ("/say", here | {"text": "t" * 4097}, 400),
        ("/say", here | {"text": "t" * 100_000}, 413),
        ("/say", here | {"text": "hi", "person": lobby["from"]["id"]}, 404),
        ("/say", here | {"text": "hi", "chat": ben["id"]}, 404),
        ("/tap", here | {"message": lobby["message_id"], "data": "d" * 65}, 400),
        ("/tap", here | {"message": 10**30, "data": "d"}, 404),
        ("/tap", here | {"message": 0, "ephemeral": 1, "data": "d"}, 404),
        ("/say", here | {"text": "hi", "reply_to": 999}, 404),
    ):
        response = await served.http.post(path, json=body)
        assert response.status == status, json.dumps(body)[:80]
        assert len((await response.text()).splitlines()) == 1
    for path in (
        "/files/1/1",
        f"/files/{here['chat']}/1?ephemeral=x",
        f"/files/{here['chat']}/1",
        "/server.py",
    ):
        assert (await served.http.get(path)).status == 404
    added = [await served.http.post("/people", json={"name": "Cy"}) for _ in range(MOST_PEOPLE - 1)]
    assert [response.status for response in added] == [200] * (MOST_PEOPLE - 2) + [400]
    served.process.terminate()
    await served.process.wait()
    assert served.errors() == b""


async def test_of_a_real_bots_settings_only_the_durations_apply(start, tmp_path, redis_server):
    (tmp_path / ".env").write_text("ONUW_NIGHT_SECONDS=45\nONUW_DAY_SECONDS=60\n")
    served = await start(
        TELEGRAM_BOT_TOKEN="1:real",
        REDIS_URL=redis_server.url,
        ONUW_ALLOWED_CHATS="-1",
        ONUW_WEBHOOK_URL="https://127.0.0.1:9/hook",
        ONUW_LISTEN="not an address",
        ONUW_DAY_SECONDS="180",
    )
    _, lobby = await lobby_of(served)
    assert "Night: 45 seconds. Day: 3 minutes." in lobby["text"]
    assert not (tmp_path / "data").exists()
    with Redis.from_url(redis_server.url) as redis:
        assert redis.dbsize() == 0


async def test_two_playgrounds_run_side_by_side_each_with_time_to_read(tmp_path):
    async with playground(tmp_path) as first, playground(tmp_path) as second:
        assert first.url != second.url
        for served in (first, second):
            assert "Night: 4 minutes." in (await lobby_of(served))[1]["text"]


async def test_the_first_visitor_gives_the_language(start):
    served = await start()
    for asked in ("pt-BR", "de"):
        async with served.http.ws_connect("/feed", params={"lang": asked}) as feed:
            messages = (await feed.receive_json())["messages"]
        spoken = [each["from"]["language_code"] for each in messages if not each["from"]["is_bot"]]
        assert spoken == ["pt-br"]


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
async def test_a_signal_ends_it_cleanly_while_a_page_is_open(start, tmp_path, number):
    served = await start()
    await lobby_of(served)
    assert list(tmp_path.glob("onuw-playground-*/*"))
    async with served.http.ws_connect("/feed"):
        served.process.send_signal(number)
        assert await asyncio.wait_for(served.process.wait(), PATIENCE) == 0
    assert served.errors() == b""
    assert not list(tmp_path.glob("onuw-playground-*"))


async def test_a_port_that_cannot_be_used_is_refused_in_one_line(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        for port, cause in ((taken.getsockname()[1], "already in use"), (65536, "0 to 65535")):
            result = await asyncio.to_thread(onuw, "playground", "--port", port, cwd=tmp_path)
            assert (result.returncode, result.stdout) == (2, "")
            [line] = result.stderr.splitlines()
            assert cause in line
