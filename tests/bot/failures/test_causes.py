"""What an operator must act on is one line in the log, with its real cause."""

import asyncio
import logging
import socket
import ssl
from itertools import pairwise

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer
from telegram.error import BadRequest

from bot.app.serving import serve
from bot.emulator import Fault
from bot.runtime.logs import set_up_logging
from tests.bot.failures.watching import address, calls
from tests.world import glance

BAD_PORT = "Bad Request: bad webhook: Webhook can be set up only on ports 80, 88, 443 or 8443"


def warnings(caplog):
    assert not any(record.exc_info for record in caplog.records)
    return [record.getMessage() for record in caplog.records if record.levelno >= logging.WARNING]


async def warning_of_a_minute(world, caplog, api_url):
    stop = asyncio.Event()
    asyncio.get_running_loop().call_later(60, stop.set)
    await serve(world.config.model_copy(update={"api_url": api_url}), stop)
    [warning] = warnings(caplog)
    return warning


def raising(error):
    def fail(*args, **options):
        raise error

    return fail


async def test_a_refused_connection(world, caplog):
    assert "(connection refused)" in await warning_of_a_minute(world, caplog, f"http://{address()}")


async def test_a_host_that_dns_does_not_know(world, caplog, monkeypatch):
    monkeypatch.setattr(socket, "getaddrinfo", raising(socket.gaierror(socket.EAI_NONAME, "none")))
    api_url = world.telegram.url.replace("127.0.0.1", "localhost")
    assert "DNS does not find the host" in await warning_of_a_minute(world, caplog, api_url)


async def test_a_certificate_that_is_not_trusted(world, caplog, monkeypatch):
    error = ssl.SSLCertVerificationError(1, "certificate verify failed")
    error.verify_message = "certificate has expired"
    monkeypatch.setattr(ssl.SSLObject, "do_handshake", raising(error))
    warning = await warning_of_a_minute(world, caplog, world.telegram.url.replace("http", "https"))
    assert "the certificate is not trusted: certificate has expired" in warning


async def test_an_address_of_some_other_site_is_not_blamed_on_the_token(world, caplog):
    async with TestServer(web.Application()) as site:
        warning = await warning_of_a_minute(world, caplog, str(site.make_url("")))
    assert "HTTP 404 from something that is no Bot API" in warning


@pytest.mark.parametrize(
    ("description", "logged"),
    [
        ("CHAT_RESTRICTED", "CHAT_RESTRICTED"),
        ("A_REASON_OF_TOMORROW", "A_REASON_OF_TOMORROW"),
        ('can\'t parse entities: Unsupported start tag "Ana" at 3', 'unsupported start tag "..."'),
        ("two\nlines", "Two lines"),
    ],
)
async def test_a_refused_send_is_logged_with_telegrams_reason(running, caplog, description, logged):
    party = await running.lobby()
    refusal = Fault(method="sendMessage", status=400, description=f"Bad Request: {description}")
    running.telegram.inject(refusal)
    await party.press(party.lobby, party.people[0], "deal")
    await asyncio.sleep(5)
    [given_up] = [line for line in warnings(caplog) if "given up" in line]
    assert f"group {running.group.id}" in given_up
    assert given_up.endswith(logged)


async def test_sends_that_keep_failing_get_one_line(running, caplog):
    running.telegram.inject(Fault(method="sendMessage", times=6))
    await running.lobby(1)
    [warning] = [line for line in warnings(caplog) if "privacy" not in line]
    assert "Internal Server Error: restart" in warning


@pytest.mark.parametrize(
    "faults",
    [
        [{"status": 500, "times": 5}, {"status": 404, "times": 1}],
        [{"status": 404, "times": 7}],
        [{"status": 500, "times": 5}, {"kind": "malformed", "times": 1}],
    ],
    ids=["500s and a 404", "404s", "500s and a garbled reply"],
)
async def test_the_result_outlasts_any_mix_of_passing_failures(running, caplog, faults):
    party = await running.lobby()
    vote = await party.play_day()
    for fault in faults:
        running.telegram.inject(Fault(method="sendMessage", **fault))
    assert await party.play_vote(vote)
    assert "given up" not in caplog.text


def webhook(listen):
    return {"ONUW_LISTEN": listen, "ONUW_WEBHOOK_URL": f"http://{listen}/hook"}


async def test_a_refused_webhook_is_logged_with_its_reason_and_not_as_a_flood(world, caplog):
    world.telegram.inject(Fault(method="setWebhook", status=429, times=2))
    world.telegram.inject(Fault(method="setWebhook", status=400, description=BAD_PORT))
    await world.start(**webhook(address()))
    await asyncio.sleep(60)
    [warning] = [line for line in warnings(caplog) if "privacy" not in line]
    assert "only on ports 80, 88, 443 or 8443" in warning
    assert all(b.at - a.at > 1 for a, b in pairwise(calls(world, "setWebhook")))


async def test_a_webhook_that_telegram_cannot_reach_is_logged(world, caplog):
    await world.start(**webhook(address()) | {"ONUW_LISTEN": address()})
    await asyncio.sleep(1)
    world.group.say(world.people[0], world.from_menu("/onww"))
    await asyncio.sleep(30)
    assert caplog.text.count("Telegram cannot deliver to the webhook: Connection failed") == 1


async def test_doctor_offers_the_webhook_to_telegram_and_leaves_none(world):
    assert (await world.cli("doctor", **webhook(address()))).returncode == 0
    assert world.telegram.webhook is None
    world.telegram.inject(Fault(method="setWebhook", status=400, description=BAD_PORT))
    doctor = await world.cli("doctor", **webhook(address()))
    assert doctor.returncode == 1
    assert "FAIL Telegram refuses ONUW_WEBHOOK_URL: Bad webhook" in doctor.stdout


async def test_a_line_of_env_that_does_nothing_is_logged_and_fails_the_doctor(world, caplog):
    (world.folder / ".env").write_text("ONUW_ALLOWED_CHAT=-1")
    doctor = await world.cli("doctor", TELEGRAM_BOT_TOKEN=f"bot{world.telegram.token}")
    assert doctor.returncode == 1
    assert doctor.stdout.startswith("FAIL .env, line 1 does nothing")
    assert "the token works" in doctor.stdout
    await world.start()
    await world.lobby(1)
    assert "line 1 does nothing" in caplog.text


def test_a_refusal_that_nothing_expected_is_one_line_too(capsys, monkeypatch):
    monkeypatch.setattr(logging.root, "handlers", [])
    for name in ("bot", "eventstore", "telegram"):
        monkeypatch.setattr(logging.getLogger(name), "level", logging.NOTSET)
    set_up_logging("info", None)
    logging.getLogger("bot").error("%s failed", "it", exc_info=BadRequest("Bad Request: NO_WAY"))
    assert capsys.readouterr().err.split("ERROR ")[1] == "it failed: NO_WAY\n"


async def test_a_vote_whose_pop_up_meets_a_bug_is_answered_and_counts(running, caplog, monkeypatch):
    party = await running.lobby()
    vote = await party.play_day()
    await glance()
    monkeypatch.setattr("bot.referee.attempt.answer_to", raising(KeyError("a bug")))
    assert not await party.press(vote, party.people[0], "vote", -1)
    assert len((await party.state()).votes) == 1
    assert "a pop-up cannot be worded" in caplog.text
