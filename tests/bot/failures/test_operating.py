import asyncio
import logging

from prometheus_client.parser import text_string_to_metric_families

from bot.delivery.api import connect
from bot.emulator import Fault
from bot.runtime.logs import set_up_logging
from tests.bot.failures.watching import address, calls, eventually, fetch, until
from tests.redis_server import free_port
from tests.world import PATIENCE

WRONG_TOKEN = "123456:a-token-that-was-never-issued"


def secret_of(token):
    return token.partition(":")[2]


async def set_stale_webhook(world):
    async with connect(world.telegram.token, world.telegram.url) as bot:
        await bot.set_webhook(f"{world.telegram.url}/stale")


async def test_a_token_that_is_rejected_at_the_start_gets_one_line(world):
    run = await world.cli("run", TELEGRAM_BOT_TOKEN=WRONG_TOKEN, ONUW_LOG_LEVEL="debug")
    assert run.returncode == 2
    assert run.stderr.splitlines()[1:] == [
        "onuw: TELEGRAM_BOT_TOKEN was rejected by Telegram; get a new one from @BotFather"
    ]
    assert secret_of(WRONG_TOKEN) not in run.stdout + run.stderr


async def test_no_output_holds_the_token_through_a_dead_api_and_its_revocation(world):
    token = world.telegram.token
    world.telegram.inject(Fault("hang", seconds=0, times=2))
    bot = await world.spawn(ONUW_LOG_LEVEL="debug")
    party = await world.lobby(1)
    world.telegram.inject(Fault(description=f"no route for /bot{token}", times=3))
    party.lobby.tap(world.people[1], "Join")
    await world.group.wait_for(lambda message: world.people[1].name in message.text, PATIENCE)
    world.telegram.token = WRONG_TOKEN
    assert await asyncio.wait_for(bot.wait(), PATIENCE) == 2
    assert "ONUW_API_URL does not answer" in world.output
    assert "was rejected by Telegram" in world.output.splitlines()[-1]
    assert "Traceback" not in world.output
    assert secret_of(token) not in world.output


def test_a_log_line_holds_neither_the_token_nor_what_an_exception_says(capsys, monkeypatch):
    monkeypatch.setattr(logging.root, "handlers", [])
    for name in ("bot", "eventstore", "telegram"):
        monkeypatch.setattr(logging.getLogger(name), "level", logging.NOTSET)
    set_up_logging("debug", WRONG_TOKEN)
    error = ValueError("Ana is the Werewolf")
    logging.getLogger("aiohttp").error("/bot%s", WRONG_TOKEN.replace(":", "%3A"), exc_info=error)
    assert capsys.readouterr().err.split("ERROR ")[1] == "/bot123456%3A<token>\nValueError\n"


async def test_a_second_poller_gets_one_line(running, caplog):
    world = running
    party = await world.lobby(1)
    async with connect(world.telegram.token, world.telegram.url) as rival:
        while sum(call.status == 409 for call in calls(world, "getUpdates")) < 2:
            await rival.get_updates()
            await asyncio.sleep(0.1)
    assert await party.press(party.lobby, world.people[1], "join") == "You are in."
    assert caplog.text.count("another program is polling") == 1


async def test_a_stale_webhook_is_deleted_and_its_updates_are_kept(world, caplog):
    await set_stale_webhook(world)
    world.group.say(world.people[0], world.from_menu("/onww"))
    await world.start()
    await world.group.wait_for_button("Deal", PATIENCE)
    await until(world, lambda: "a webhook was set for this token; deleting it" in caplog.text)


async def test_metrics_count_games_updates_and_calls(world):
    await world.start(ONUW_LISTEN=(listen := address()))
    await world.lobby(1, world.telegram.group("Others"))
    await world.lobby(2)
    await world.reply_to(world.people[0], "/wstop")
    expected = {
        ("onuw_active",): 1,
        ("onuw_games_open",): 1,
        ("onuw_games_ended_total", "stopped"): 1,
        ("onuw_updates_total", "handled"): 4,
        ("onuw_calls_total", "popup_ok"): 1,
    }

    async def counted():
        families = text_string_to_metric_families((await fetch(listen, "/metrics"))[1])
        found = {(s.name, *s.labels.values()): s.value for each in families for s in each.samples}
        return expected.items() <= found.items()

    await eventually(counted)


async def test_doctor_passes_a_sound_set_up_and_only_notes_privacy_mode(world, redis_url):
    world.telegram.privacy_mode = True
    doctor = await world.cli("doctor", REDIS_URL=redis_url)
    assert doctor.returncode == 0
    lines = [line for line in doctor.stdout.splitlines() if "fonts are missing" not in line]
    assert [line.split()[0] for line in lines] == ["ok", "note", "ok", "ok"]
    assert "plain claims and dot commands need the bot to be an admin" in lines[1]
    assert not calls(world, "getUpdates")


async def test_doctor_names_each_fault_and_never_the_token(world, redis_server):
    redis_server.kill()
    await set_stale_webhook(world)
    dead_api = {"ONUW_API_URL": f"http://127.0.0.1:{free_port()}"}
    stale, rejected, dead = await asyncio.gather(
        world.cli("doctor", REDIS_URL=redis_server.url),
        world.cli("doctor", TELEGRAM_BOT_TOKEN=WRONG_TOKEN, ONUW_LOG_LEVEL="debug"),
        world.cli("doctor", TELEGRAM_BOT_TOKEN=WRONG_TOKEN, ONUW_LOG_LEVEL="debug", **dead_api),
    )
    assert "FAIL a stale webhook" in stale.stdout
    assert "FAIL Redis at" in stale.stdout
    assert "FAIL TELEGRAM_BOT_TOKEN was rejected" in rejected.stdout
    assert "FAIL ONUW_API_URL does not answer" in dead.stdout
    for doctor in (stale, rejected, dead):
        assert doctor.returncode == 1
        assert secret_of(WRONG_TOKEN) not in doctor.stdout + doctor.stderr
