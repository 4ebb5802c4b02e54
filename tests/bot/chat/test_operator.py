"""The operator's commands, given beside a running bot."""

import asyncio

import pytest

from eventstore.service.churn import FREE_STOPS
from eventstore.service.orders import order_stop, set_blocked
from eventstore.stores.opening import open_store

WITHIN_SECONDS = 3


@pytest.fixture(params=["sqlite", "redis"])
async def on_each_store(world, request):
    redis = {"REDIS_URL": request.getfixturevalue("redis_url")} if request.param == "redis" else {}
    return await world.start(**redis)


async def order(world, give, *what):
    store = open_store(world.config.redis_url, world.config.data_dir)
    await give(store, *what)
    await store.close()
    await asyncio.sleep(WITHIN_SECONDS)


def calls(world):
    return [call for call in world.telegram.calls if not call.method.startswith("get")]


async def test_a_blocked_group_loses_its_game_and_costs_no_calls_until_unblocked(on_each_store):
    world = on_each_store
    party = await world.lobby(3)
    night, ana = await party.deal(), party.people[0]
    await asyncio.sleep(0.5)
    assert (await world.cli("block", "--", world.group.id)).returncode == 0
    await asyncio.sleep(WITHIN_SECONDS)
    before = calls(world)
    night.tap(ana, "My card")
    supergroup = world.group.upgrade()
    supergroup.say(ana, world.from_menu("/onww"))
    await asyncio.sleep(60)
    await world.stop()
    await world.start()
    supergroup.say(ana, world.from_menu("/help"))
    await asyncio.sleep(60)
    assert [call for call in calls(world)[len(before) :] if "set" not in call.method] == []
    assert (await party.state()).phase == "stopped"
    await order(world, set_blocked, world.group.id, False)
    await world.reply_to(ana, "/onww", supergroup, buttons="deal")


async def test_a_blocked_person_leaves_a_lobby_and_gets_no_answer(running):
    party = await running.lobby(4)
    pest = party.people[3]
    await order(running, set_blocked, pest.id, True)
    assert len((await party.state()).players) == 3
    before = calls(running)
    party.lobby.tap(pest, "Join")
    running.group.say(pest, running.from_menu("/help"))
    running.telegram.private(pest).say(pest, "/start")
    await asyncio.sleep(10)
    assert calls(running) == before


async def test_a_blocked_person_leaves_the_queue_and_costs_nobody_a_seat(running):
    *seated, kai, lee = (running.telegram.user(f"Guest{n}") for n in range(16))
    party = await running.lobby(seated)
    day = await party.play_night()
    await party.all_press(day, "next", people=[kai, lee])
    await order(running, set_blocked, kai.id, True)
    assert (await party.menu(day, lee)).text.endswith(f"In the queue for a seat: {lee.name}")
    result = await party.play_vote(await party.play_day(day))
    await order(running, set_blocked, seated[0].id, True)
    await party.press(result, seated[1], "again")
    lobby = await party.wait_for("deal", after=result)
    assert all(words in lobby.text for words in ("Guest1 taps Deal", "Players: 14", lee.name))
    assert not running.group.notified(after=result)


async def test_a_game_goes_on_without_a_blocked_player_who_gets_no_more_panels(running):
    pest = running.people[3]
    private = running.telegram.private(pest)
    await running.reply_to(pest, "/start", private)
    party = await running.lobby(4)
    day = await party.play_night()
    await order(running, set_blocked, pest.id, True)
    before = [message.text for message in private.messages]
    party.people = party.people[:3]
    running.group.say(party.people[0], "/wvote")
    await party.all_press(await party.wait_for("vote", after=day), "vote", (1, 0))
    await asyncio.sleep(60)
    await party.wait_for("again")
    assert [message.text for message in private.messages] == before


async def test_stop_ends_a_game_tells_its_group_and_still_audits(on_each_store):
    world = on_each_store
    party = await world.lobby(3)
    await party.play_night()
    await order(world, order_stop, party.id)
    assert "runs this bot has stopped the game" in (await party.wait_for("new")).text
    assert (await world.cli("audit", party.id)).returncode == 0


async def test_a_stop_that_was_ordered_while_the_bot_was_down_is_done_at_its_start(running):
    party = await running.lobby(3)
    await running.stop()
    await order(running, order_stop, party.id)
    await running.start()
    assert "has stopped the game" in (await party.wait_for("new")).text


async def test_a_group_that_keeps_stopping_lobbies_must_wait_and_no_other_does(running):
    ana = running.people[0]
    for _ in range(FREE_STOPS + 1):
        await running.reply_to(ana, "/onww", buttons="deal")
        await running.reply_to(ana, "/wstop", buttons="new")
    assert "Catch your breath" in (await running.reply_to(ana, "/onww", buttons=False)).text
    await running.reply_to(ana, "/onww", running.telegram.group("Others"), buttons="deal")
    await asyncio.sleep(120)
    await running.reply_to(ana, "/onww", buttons="deal")


async def test_each_log_line_about_a_game_names_its_chat(running, caplog):
    caplog.set_level("INFO", "eventstore")
    party = await running.lobby(3)
    await party.play_vote()
    lines = [line for line in caplog.messages if party.id in line]
    assert len(lines) >= 5
    assert all(f"in chat {running.group.id}" in line for line in lines)
