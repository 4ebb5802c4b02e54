"""The daily puzzle, as people solve it in a group and in private."""

import asyncio
import json
import re
import shutil
from datetime import UTC, date, datetime
from functools import cache
from urllib.parse import unquote

import pytest
from redis import Redis

from bot.cli.puzzling import as_json
from bot.playground.actors import read_popup
from engine.puzzle.daily import puzzle_of
from eventstore.service.inspection import damage_in
from eventstore.service.orders import set_blocked
from eventstore.stores.opening import open_store
from eventstore.stores.port import Put, RecordKind
from tests.engine.puzzle.plain_solver import fitting_deals
from tests.world import PATIENCE, glance, settle

TUESDAY = date(2024, 1, 2)
WEDNESDAY, THURSDAY, FRIDAY = (date(2024, 1, day) for day in (3, 4, 5))


@pytest.fixture
async def world(world):
    turn_to(world, TUESDAY)
    return world


@pytest.fixture(params=["sqlite", "redis"])
async def on_each_store(world, request):
    redis = {"REDIS_URL": request.getfixturevalue("redis_url")} if request.param == "redis" else {}
    return await world.start(**redis)


def turn_to(world, day):
    noon = int(datetime(day.year, day.month, day.day, 12, tzinfo=UTC).timestamp()) * 1000
    world.clock.time_of_day = lambda moment: noon


@cache
def wolves_of(day):
    puzzle = json.loads(as_json(puzzle_of(day.toordinal())))
    _, dawn = next(fitting_deals(puzzle))
    return [player for player in puzzle["players"] if dawn[player] == "werewolf"]


async def ask(world, person, chat=None):
    return await world.reply_to(person, "/puzzle", chat, buttons="solve")


async def tap(message, person, label):
    await glance()
    answer = await message.tap(person, label).answer(PATIENCE)
    await settle()
    return answer


async def answer(message, person, names):
    for name in names or ["Nobody"]:
        await tap(message, person, name)
    return await tap(message, person, "Answer")


async def stored_bytes(world):
    store = open_store(world.config.redis_url, world.config.data_dir)
    try:
        return [
            key.encode() + value for kind in RecordKind async for key, value in store.scan(kind)
        ]
    finally:
        await store.close()


def calls(world, method):
    return [call for call in world.telegram.calls if call.method == method]


async def test_a_group_answers_on_one_message_and_sees_only_who_solved_it(running):
    world, (ana, ben, cy, *_) = running, running.people
    message = await ask(world, ana)
    asked, wolves = message.text, wolves_of(TUESDAY)
    assert "Tuesday's puzzle ★★☆☆☆" in asked
    assert "Answer first" in await tap(message, ben, "Solution")
    assert "Tap each player" in await tap(message, ben, "Answer")
    assert "one more try" in await answer(message, ben, [])
    assert "one more try" in await answer(message, ben, [])
    assert "Not this time" in await answer(message, ben, ["Ana", "Ben", "Cy"])
    assert "Not this time" in await answer(message, ben, wolves)
    hint = await read_popup(message, cy, message.button("Hint"))
    assert (message.text, calls(world, "editMessageText")) == (asked, [])

    assert "Solved!" in await answer(message, cy, wolves)
    assert message.text == asked.rpartition("\n")[0] + f"\n🏅 Solved by {cy.name}."
    told = (await read_popup(message, cy, message.button("Solution"))).split()
    assert told[1 : len(hint.split())] == hint.split()[1:]
    assert len(calls(world, "sendMessage")) == 1


async def test_a_crowd_of_solvers_costs_few_edits_and_few_lines(running):
    crowd = [running.telegram.user(f"<b>Solver</b> {number}") for number in range(20)]
    message = await ask(running, crowd[0])
    for label in (*wolves_of(TUESDAY), "Answer"):
        await asyncio.gather(*(tap(message, person, label) for person in crowd))
    await asyncio.sleep(30)
    assert message.text.count("<b>Solver</b>") == 8
    assert message.text.endswith("and 12 more.")
    assert len(calls(running, "editMessageText")) <= 2


async def test_a_bounce_neither_undoes_a_pick_nor_uses_a_try(running):
    ana = running.people[0]
    message = await ask(running, ana)
    for label in ("Cy", "Answer"):
        await glance()
        first, second = [await message.tap(ana, label).answer(PATIENCE) for _ in range(2)]
        assert first == second
    assert "one more try" in second
    assert "Your pick: Cy." in await tap(message, ana, "Cy")
    assert "Tap each player" in await tap(message, ana, "Cy")


async def test_a_streak_counts_each_day_solved_on_that_day(running):
    world, ana = running, running.people[0]
    chat = world.telegram.private(ana)
    for day in (TUESDAY, WEDNESDAY):
        turn_to(world, day)
        message = await ask(world, ana, chat)
        await answer(message, ana, wolves_of(day))
    assert "Streak: 2. Best: 2." in message.text

    turn_to(world, FRIDAY)
    message = await ask(world, ana, chat)
    await tap(message, ana, "Other days")
    assert [each.text for each in message.buttons][-4:] == [
        *("✅ Tuesday", "✅ Wednesday", "🧩 Thursday", "🧩 Today")
    ]
    await tap(message, ana, "Thursday")
    await tap(message, ana, "Hint")
    await answer(message, ana, [])
    await answer(message, ana, wolves_of(THURSDAY))
    assert "Streak: 0. Best: 2." in message.text
    assert re.search(r"^1\. ", message.text, re.MULTILINE)
    shared = unquote(message.button("Share").url)
    assert shared.endswith("?start=puzzle&text=🧩 Werewolf puzzle 2024-01-04 ★★★☆☆ 💡❌✅")

    message = await world.reply_to(ana, "/start puzzle", chat, buttons="solve")
    assert "Friday's puzzle" in message.text
    turn_to(world, date(2024, 1, 12))
    assert "has closed" in await tap(message, ana, "Answer")
    turn_to(world, THURSDAY)
    assert "has closed" in await tap(message, ana, "Hint")


async def test_a_streak_outlasts_upkeep_and_an_erasure_removes_it(on_each_store):
    world, ben = on_each_store, on_each_store.people[1]
    zoe = world.telegram.user("Zoltana")
    message = await ask(world, zoe)
    for person in (zoe, ben):
        await answer(message, person, wolves_of(TUESDAY))
    await world.crash()
    for command in (["rebuild"], ["backup", "saved"]):
        assert (await world.cli(*command)).returncode == 0
    if world.config.redis_url:
        with Redis.from_url(world.config.redis_url) as redis:
            redis.flushall()
    else:
        shutil.rmtree(world.config.data_dir)
    assert (await world.cli("restore", "saved")).returncode == 0
    await world.start()
    chat = world.telegram.private(zoe)
    assert "Streak: 1." in (await world.reply_to(zoe, "/puzzle", chat, buttons="puzzles")).text
    assert f"Solved by Zoltana and {ben.name}." in (await ask(world, ben)).text

    await world.forget(zoe)
    await asyncio.sleep(1)
    assert not [b for b in await stored_bytes(world) if b"Zoltana" in b or b"%d" % zoe.id in b]
    assert f"Solved by {ben.name}." in (await ask(world, ben)).text
    assert "Streak" not in (await ask(world, zoe, chat)).text


async def test_a_damaged_list_of_solvers_is_named_and_keeps_no_erased_name(world):
    zoe = world.telegram.user("Zoltana")
    store = open_store(None, world.config.data_dir)
    await store.acquire()
    torn = b'{"days":{"738887":{"%d":"Zoltana"' % zoe.id
    await store.commit([Put(RecordKind.GROUP_SOLVERS, str(world.group.id), torn)])
    [damage] = [each async for each in damage_in(store, {})]
    assert damage.part is RecordKind.GROUP_SOLVERS
    await store.close()
    await world.start()
    await world.forget(zoe)
    assert not [each for each in await stored_bytes(world) if b"Zoltana" in each]
    assert "Solved!" in await answer(await ask(world, zoe), zoe, wolves_of(TUESDAY))


async def test_a_private_bot_and_a_block_hold_for_puzzles(world):
    await world.start(ONUW_ALLOWED_CHATS=world.group.id)
    ana, other = world.people[0], world.telegram.group("Others")
    for chat in (other, world.telegram.private(ana)):
        assert "This bot is private" in (await world.reply_to(ana, "/puzzle", chat)).text
    message = await ask(world, ana)
    store = open_store(None, world.config.data_dir)
    await set_blocked(store, ana.id, True)
    await store.close()
    await asyncio.sleep(3)
    ignored = message.tap(ana, "Hint")
    await asyncio.sleep(3)
    assert not ignored.answered
