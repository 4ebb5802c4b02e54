"""The setting, the button, the page's files, the doctor and the proxy."""

import asyncio
import os
import re
import subprocess
from contextlib import suppress

import aiohttp
import pytest
import yaml

from bot.miniapp.files import PAGE
from bot.runtime.config import ConfigError, load_config
from tests.alone import Alone
from tests.bot.miniapp.tables import app_settings, app_url, page_of
from tests.conftest import installed
from tests.games import FOURTEEN
from tests.world import PATIENCE, ROOT, glance

LISTEN = {"ONUW_LISTEN": "127.0.0.1:8080"}


def table_button(message):
    [button] = [each for each in message.buttons if each.text.endswith("Table")]
    return button


async def fetch(url, method="GET"):
    async with aiohttp.request(method, url) as response:
        return response.status, response.headers, await response.read()


@pytest.mark.parametrize(
    "typed",
    ["https://a.example", "https://a.example/", "HTTPS://a.example/app", " https://a.example/app/"],
)
def test_the_address_as_people_type_it(typed, tmp_path):
    config = load_config(LISTEN | {"ONUW_APP_URL": typed}, tmp_path / ".env")
    assert config.app_url == "https://a.example/app/"


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"ONUW_APP_URL": "https://a.example/app/"}, "needs ONUW_LISTEN"),
        (LISTEN | {"ONUW_APP_URL": "a.example"}, "must be an https URL"),
        (LISTEN | {"ONUW_APP_URL": "https://a.example/app/?x=1"}, "must be an https URL"),
        (LISTEN | {"ONUW_APP_URL": "https://a example/"}, "must be an https URL"),
        (LISTEN | {"ONUW_APP_URL": "http://a.example/app/"}, "must start with https"),
        (LISTEN | {"ONUW_APP_URL": "http://localhost/app/"}, "must start with https"),
    ],
)
def test_a_bad_address_is_named(settings, cause, tmp_path):
    with pytest.raises(ConfigError, match=f"^ONUW_APP_URL {cause}"):
        load_config(settings, tmp_path / ".env")


async def test_without_the_setting_there_is_no_table(world):
    settings = app_settings()
    await world.start(ONUW_LISTEN=settings["ONUW_LISTEN"])
    party = await world.lobby(3)
    assert not any(button.url for button in party.lobby.buttons)
    assert (await fetch(settings["ONUW_APP_URL"]))[0] == 404


async def test_a_main_mini_app_is_linked_and_the_panel_moves_under_more(world):
    settings = app_settings()
    world.telegram.main_app_url = settings["ONUW_APP_URL"]
    await world.start(**settings)
    party = await world.lobby(3)
    link = f"https://t.me/{world.telegram.username}?startapp={party.id}"
    assert (table_button(party.lobby).url, len(party.lobby.buttons)) == (link, 8)
    night = await party.deal()
    assert table_button(night).url == link
    assert not any("My panel" in button.text for button in night.buttons)
    assert "your panel" in await party.menu(night, party.people[0], "My panel")


async def test_with_none_it_leads_through_the_private_chat(serving):
    world, party = serving, await serving.lobby(3)
    payload = table_button(party.lobby).url.partition("?start=")[2]
    ana = party.people[0]
    reply = await world.reply_to(ana, f"/start {payload}", world.telegram.private(ana))
    assert table_button(reply).app == f"{app_url(world)}?game={party.id}"


async def test_alone_the_button_opens_it_at_once(serving):
    alone = Alone(serving)
    day = await alone.day()
    assert table_button(day).app == f"{app_url(serving)}?game={alone.id}"
    assert len(day.buttons) <= 10


async def test_the_page_is_small_and_runs_under_a_strict_policy(serving):
    await glance()
    names = [path.relative_to(PAGE).as_posix() for path in PAGE.rglob("*.*")]
    answers = [await fetch(app_url(serving) + name) for name in names]
    assert {status for status, _, _ in answers} == {200}
    party = await serving.lobby([serving.telegram.user(name) for name in FOURTEEN])
    async with page_of(serving, party.people[0], party.id) as page:
        first_table = len(str(page.table).encode())
    assert sum(int(headers["Content-Length"]) for _, headers, _ in answers) + first_table < 150_000

    status, headers, _ = await fetch(app_url(serving).rstrip("/"))
    policy = dict(part.split(" ", 1) for part in headers["Content-Security-Policy"].split("; "))
    assert (status, policy["default-src"]) == (200, "'none'")
    assert policy["script-src"] == "'self' https://telegram.org/js/telegram-web-app.js"
    assert "https://web.telegram.org" in policy["frame-ancestors"]
    assert "unsafe" not in str(policy)
    assert (await fetch(app_url(serving) + "..%2Ftables.py"))[0] == 404


async def test_the_doctor_says_how_it_opens_and_whether_the_address_leads_here(world):
    settings = app_settings()
    before_the_start = (await world.cli("doctor", **settings)).stdout
    assert "ONUW_APP_URL reaches this bot" in before_the_start
    assert "leads through the private chat" in before_the_start

    world.telegram.main_app_url = settings["ONUW_APP_URL"]
    await world.start(**settings)
    await glance()
    running = (await world.cli("doctor")).stdout
    assert "ONUW_APP_URL reaches this bot" in running
    assert "opens over the group" in running

    astray = await world.cli("doctor", ONUW_APP_URL=f"{app_url(world)}elsewhere/")
    assert astray.returncode == 1
    assert "does not reach this bot (something else answers, with status 404)" in astray.stdout


def test_compose_gives_the_bot_an_address_that_it_takes(tmp_path):
    def bot_settings(name):
        text = re.sub(r"\$\{DOMAIN.*?\}", "a.example", (ROOT / name).read_text())
        return yaml.safe_load(text)["services"]["bot"]["environment"]

    settings = bot_settings("docker-compose.yml") | bot_settings("docker-compose.table.yml")
    config = load_config(settings | {"TELEGRAM_BOT_TOKEN": "1:a"}, tmp_path / ".env")
    assert config.app_url == "https://a.example/app/"
    assert f"bot:{config.listen[1]}" in (ROOT / "Caddyfile").read_text()


async def test_caddy_passes_on_the_table_and_the_webhook_and_nothing_else(world):
    caddy, bot, front = installed("caddy"), app_settings(), app_settings()
    public = f"http://{front['ONUW_LISTEN']}"
    config = world.folder / "Caddyfile"
    only_here = "{\nadmin off\ndefault_bind 127.0.0.1\n}\n"
    config.write_text(only_here + (ROOT / "Caddyfile").read_text())
    env = {"DOMAIN": public, "BOT_ADDRESS": bot["ONUW_LISTEN"], "HOME": str(world.folder)}
    command = [caddy, "run", "--config", os.fspath(config)]
    proxy = await asyncio.create_subprocess_exec(*command, env=env, stderr=subprocess.DEVNULL)
    try:
        await world.spawn(
            **front | {"ONUW_LISTEN": bot["ONUW_LISTEN"], "ONUW_WEBHOOK_URL": f"{public}/webhook"}
        )
        async with asyncio.timeout(PATIENCE):
            while True:
                with suppress(aiohttp.ClientError):
                    if (await fetch(f"{public}/app/api/table/any"))[0] == 401:
                        break
                await asyncio.sleep(0.05)
        party = await world.lobby(1)
        async with page_of(world, party.people[0], party.id) as page:
            assert page.table["phase"] == "lobby"
        for path in ("/metrics", "/healthz", "/webhook", "/"):
            assert (await fetch(public + path))[0] == 404
    finally:
        proxy.kill()
        await proxy.wait()
