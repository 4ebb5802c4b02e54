"""What an operator meets first: the platform, certificates, the token and the bot's profile."""

import asyncio
import logging
import ssl
import subprocess
import sys
from functools import cache

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer
from telegram.error import NetworkError

from bot.delivery import api
from bot.emulator import Fault
from bot.locales import LANGUAGES
from bot.runtime.config import load_config
from bot.runtime.logs import without_token
from tests.bot.failures.watching import address, calls
from tests.certificates import self_signed
from tests.proxy import Proxy
from tests.world import ROOT

CODES = [None, *(language[:2] for language in LANGUAGES[1:])]


def test_windows_gets_one_line_that_names_wsl_and_docker():
    script = (
        "import runpy, sys; sys.modules['fcntl'] = None; runpy.run_module('bot', None, '__main__')"
    )
    done = subprocess.run(
        [sys.executable, "-c", script, "demo"], cwd=ROOT, capture_output=True, text=True
    )
    [line] = done.stderr.splitlines()
    assert (done.returncode, "WSL or Docker" in line) == (2, True)


@pytest.mark.parametrize("known_to", ["Mozilla", "the operator", "nobody"])
async def test_certificates_are_checked_on_a_system_that_has_no_authorities(
    tmp_path, monkeypatch, known_to
):
    certificate, key = self_signed(tmp_path)
    monkeypatch.setenv("SSL_CERT_DIR", str(tmp_path / "none"))
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "none"))
    if known_to == "Mozilla":
        monkeypatch.setattr("certifi.where", lambda: str(certificate))
    elif known_to == "the operator":
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    monkeypatch.setattr(api, "_trusted", cache(api._trusted.__wrapped__))

    async def answer(request):
        return web.json_response({"ok": True, "result": True})

    (tls := ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)).load_cert_chain(certificate, key)
    (app := web.Application()).router.add_post("/bot1:a/test/deleteWebhook", answer)
    await (server := TestServer(app)).start_server(ssl=tls)
    url = str(server.make_url("")).rstrip("/")
    async with server, Proxy(url) as proxy:
        for through in (None, f"socks5://me:p%40ss@{proxy.address}"):
            async with api.connect("1:a/test", url, through) as bot:
                if known_to == "nobody":
                    with pytest.raises(NetworkError, match="certificate is not trusted"):
                        await bot.delete_webhook()
                else:
                    assert await bot.delete_webhook()


@pytest.mark.parametrize("ending", ["/test", "/test/", " /TEST"])
def test_a_token_for_the_test_environment_is_taken_and_never_logged(tmp_path, ending):
    token = load_config({"TELEGRAM_BOT_TOKEN": f"12:very-secret{ending}"}, tmp_path / ".env").token
    assert token == "12:very-secret/test"
    for line in (f"/bot{token}/getMe", "/bot12%3Avery-secret%2Ftest", "12:very-secret"):
        assert "secret" not in without_token(line, token)


@pytest.mark.parametrize("by_webhook", [False, True])
async def test_a_lobby_is_joined_in_the_test_environment(world, by_webhook):
    listen = address()
    webhook = {"ONUW_LISTEN": listen, "ONUW_WEBHOOK_URL": f"http://{listen}/hook"}
    token = world.telegram.token + "/test"
    await world.spawn(TELEGRAM_BOT_TOKEN=token, **(webhook if by_webhook else {}))
    party = await world.lobby(1)
    assert await party.press(party.lobby, world.people[1], "join") == "You are in."


async def descriptions(world):
    async with api.connect(world.telegram.token, world.telegram.url) as bot:
        return {
            code: (
                (await bot.get_my_description(code)).description,
                (await bot.get_my_short_description(code)).short_description,
            )
            for code in CODES
        }


async def test_the_first_start_fills_in_the_empty_descriptions_and_the_next_sets_none(world):
    async with api.connect(world.telegram.token, world.telegram.url) as bot:
        await bot.set_my_description("Nur für uns", "de")
    await world.start(all_menus=True)
    await asyncio.sleep(1)
    found = await descriptions(world)
    assert found["de"][0] == "Nur für uns"
    assert all(0 < len(long) <= 512 and 0 < len(short) <= 120 for long, short in found.values())
    assert len({text for pair in found.values() for text in pair}) == 2 * len(LANGUAGES)

    await world.stop()
    await world.start(all_menus=True)
    await asyncio.sleep(1)
    for method in ("setMyDescription", "setMyShortDescription"):
        assert len(calls(world, method)) == len(LANGUAGES)


@pytest.mark.parametrize("method", ["getMyDescription", "setMyShortDescription"])
async def test_a_server_that_refuses_descriptions_costs_nothing(world, caplog, method):
    fault = world.telegram.inject(Fault(method=method, status=500))
    await world.start()
    party = await world.lobby(1)
    await asyncio.sleep(30)
    assert await party.press(party.lobby, world.people[1], "join") == "You are in."
    assert fault.hits == 3
    assert not [each for each in caplog.records if each.levelno >= logging.ERROR]
