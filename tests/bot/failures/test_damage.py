"""What is damaged costs only its own game or request, and is named."""

import asyncio
import sqlite3
from contextlib import closing

import pytest

from bot.emulator import Fault
from engine.settings import MINUTE, SECOND
from eventstore.scores.feed import FEED
from eventstore.stores.port import Append, DropLog, Put, RecordKind
from tests.bot.failures.watching import store_of
from tests.world import PATIENCE, settle

DAY = 24 * 60 * MINUTE / SECOND


async def while_stopped(world, damage):
    await settle()
    await world.stop()
    async with store_of(world) as store:
        await store.acquire()
        await damage(store)


def cutting(kind, key=None):
    async def cut(store):
        found = [(each, value) async for each, value in store.scan(kind) if key in (None, each)]
        assert found
        await store.commit([Put(kind, each, value[:-1]) for each, value in found])

    return cut


async def in_private(world, person):
    chat = world.telegram.private(person)
    await world.reply_to(person, "/start", chat)
    return chat


def saying(words):
    return lambda message: words in message.text


@pytest.mark.parametrize(
    ("kind", "cure"),
    [
        (RecordKind.GROUPS, "/settings"),
        (RecordKind.PEOPLE, "/start in private"),
        (RecordKind.SENT, "`onuw run` posts"),
    ],
)
async def test_a_game_is_played_to_its_end_over_a_damaged_record(running, caplog, kind, cure):
    party = await running.lobby()
    await while_stopped(running, cutting(kind))
    doctor = await running.cli("doctor", "--store")
    assert doctor.returncode == 1
    assert f"of '{kind}' is damaged" in doctor.stdout
    assert cure in doctor.stdout

    await running.start()
    await party.play_vote()
    assert "is damaged" in caplog.text
    assert not any(str(person.id) in caplog.text + doctor.stdout for person in party.people)


async def test_a_damaged_request_is_named_and_dropped(running, caplog):
    await while_stopped(running, lambda store: store.commit([Put(RecordKind.WAITING, "7.a", b"{")]))
    await running.start()
    await running.lobby(1)
    assert "the record '7.a' of 'waiting' is damaged" in caplog.text
    doctor = await running.cli("doctor", "--store")
    assert "ok   every record and log can be read" in doctor.stdout


@pytest.mark.parametrize("kind", ["meta", "groups", "people", "sent", "waiting"])
async def test_games_are_played_although_a_redis_key_has_another_type(
    world, redis_server, caplog, kind
):
    redis_server.ask("SET", f"onuw:shelf:{kind}", "foreign")
    await world.start(REDIS_URL=redis_server.url)
    await (await world.lobby()).play_vote()
    await world.lobby(1)
    assert "Done" in await world.forget(world.people[1], world.telegram.private(world.people[1]))
    assert "damaged" in caplog.text


@pytest.mark.parametrize("part", ["log", "record"])
async def test_a_game_that_cannot_be_read_says_so_once_and_frees_its_table(running, caplog, part):
    world = running
    private = await in_private(world, world.people[0])
    party, other = await world.lobby(), await world.lobby(3, world.telegram.group("Others"))

    def spoil_log(store):
        return store.commit([Append(party.id, b"junk", None)])

    await while_stopped(world, spoil_log if part == "log" else cutting(RecordKind.GAMES, party.id))
    assert party.id in (await world.cli("doctor", "--store")).stdout
    for _ in range(2):
        await world.start()
        await asyncio.sleep(5)
        await world.stop()
    assert sum("lost track of this game" in message.text for message in world.group.messages) == 1
    told = sum("lost track of your game in Friends" in each.text for each in private.messages)
    assert told == (part == "log")  # Only the record knows who played.
    assert f"game {party.id} is set aside" in caplog.text

    await world.start()
    await other.deal()
    assert (await world.lobby(1)).id != party.id


async def test_an_apology_that_a_stop_cuts_off_is_made_by_the_next_start(running):
    party = await running.lobby()
    await while_stopped(running, cutting(RecordKind.GAMES, party.id))
    outage = running.telegram.inject(Fault("error", status=500, method="sendMessage"))
    await running.start()
    await asyncio.sleep(5)
    await running.stop()
    assert outage.hits
    running.telegram.clear_faults()
    await running.start()
    await running.group.wait_for(saying("lost track of this game"), PATIENCE)


async def test_a_game_that_cannot_be_shown_says_so_once(running, monkeypatch):
    await running.lobby()
    await running.stop()
    monkeypatch.setattr("bot.delivery.presenter.wanted_slots", None)
    for _ in range(2):
        await running.start()
        await asyncio.sleep(5)
        await running.stop()
    assert sum("lost track of this game" in each.text for each in running.group.messages) == 1


async def test_a_log_that_is_damaged_in_play_ends_only_its_game(world, redis_server):
    await world.start(REDIS_URL=redis_server.url)
    party, other = await world.lobby(), await world.lobby(3, world.telegram.group("Others"))
    redis_server.ask("SET", f"onuw:log:{party.id}", "foreign")
    await party.press(party.lobby, world.people[3], "join")
    await world.group.wait_for(saying("lost track of this game"), PATIENCE)
    await other.play_vote()


@pytest.mark.parametrize("refusal", ["CHAT_RESTRICTED", "CHAT_SEND_PLAIN_FORBIDDEN", "UNHEARD_OF"])
async def test_a_game_whose_chat_refuses_it_tells_its_players_and_the_log(running, caplog, refusal):
    private = await in_private(running, running.people[0])
    party = await running.lobby()
    running.group.refusal = refusal
    await party.press(party.lobby, party.people[0], "deal")
    await private.wait_for(saying("I can no longer write in Friends"), PATIENCE)
    assert (await party.state()).stop_cause == "unreachable"
    assert refusal.lower() in caplog.text.lower()


async def test_a_game_whose_very_buttons_are_rejected_says_so_in_its_chat(running):
    party = await running.lobby()
    running.telegram.inject(Fault(status=400, method="sendMessage", times=3))
    await party.press(party.lobby, party.people[0], "deal")
    await running.group.wait_for(saying("lost track of this game"), PATIENCE)


async def test_retention_skips_what_is_damaged_and_erasure_does_not(running, caplog):
    world, games = running, []
    for _ in range(3):
        await (party := await world.lobby()).play_vote()
        games.append(party.id)

    async def damage(store):
        await cutting(RecordKind.GAMES, games[0])(store)
        await cutting(RecordKind.PEOPLE)(store)
        await cutting(RecordKind.GROUPS)(store)
        first, second, third = await store.read(FEED)
        spoiled = (Append(FEED, each, None) for each in (first, second[:-1], third))
        await store.commit([DropLog(FEED), *spoiled])

    await while_stopped(world, damage)
    assert "summary 2 of the ended games" in (await world.cli("doctor", "--store")).stdout
    await asyncio.sleep(2 * DAY)
    await world.start(ONUW_RETENTION_DAYS=1)
    assert "Done" in await world.forget(world.people[0], world.telegram.private(world.people[0]))
    async with store_of(world) as store:
        assert [bool(await store.read(game)) for game in games] == [False, True, False]
        records = await store.get(RecordKind.GAMES, games)
    assert [str(world.people[0].id).encode() in each for each in records] == [False, False, False]
    assert f"the record '{games[0]}' of 'games' is damaged" in caplog.text
    assert "summary 2 of the ended games is damaged" in caplog.text


async def test_a_zeroed_page_of_old_games_costs_only_their_replays(running):
    world = running
    for _ in range(3):
        await (await world.lobby()).play_vote()
    await settle()
    await world.stop()
    path = min(world.config.data_dir.glob("*.sqlite*"))
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        [(size,)] = db.execute("PRAGMA page_size")
        pages = "SELECT min(pageno) FROM dbstat WHERE name = 'entries' AND pagetype = 'leaf'"
        [(page,)] = db.execute(pages)
    oldest = (await world.games())[0]["id"]
    with path.open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(b"\0")

    assert "`onuw backup FILE`" in (await world.cli("doctor", "--store")).stdout
    await world.start()
    assert "damaged" in (await world.reply_to(world.people[0], f"/replay {oldest}")).text
    await world.telegram.drained(PATIENCE)
