"""What a release stored opens, whole, in every later one."""

import asyncio
import json
import re
import shutil
from datetime import UTC, datetime
from pathlib import Path
from unittest.mock import patch

import pytest
from redis import Redis

from engine import judge
from tests.bot.chat.test_puzzle import answer, ask, turn_to, wolves_of
from tests.bot.miniapp.tables import app_settings, app_url
from tests.bot.miniapp.test_sharing import fetch
from tests.world import Party, World

V1 = Path(__file__).parent / "samples" / "v1"
V2 = V1.with_name("v2")
V3 = V1.with_name("v3")
DAY_AFTER_V3 = datetime(2027, 1, 3, 12, tzinfo=UTC)


@pytest.fixture
def install(request, command_line, tmp_path, monkeypatch):
    """Makes a sample the store, and lists its games."""

    def install(name, folder=V1):
        if name.endswith("sqlite3"):
            (tmp_path / "data").mkdir()
            shutil.copy(folder / name, tmp_path / "data" / "onuw.sqlite3")
        elif name.endswith("backup"):
            assert command_line("restore", folder / name).status == 0
        else:
            url = request.getfixturevalue("redis_url")
            monkeypatch.setenv("REDIS_URL", url)
            with Redis.from_url(url) as client:
                for line in (folder / name).read_text().splitlines():
                    parts = (part.encode(errors="surrogateescape") for part in json.loads(line))
                    client.execute_command(*parts)
        return json.loads(command_line("games", "--json").out)

    return install


@pytest.fixture(params=["onuw.sqlite3", "deflated.sqlite3", "redis.jsonl", "store.backup"])
def sample_store(request, install):
    return install(request.param)


@pytest.fixture(params=["squire-and-thing.sqlite3", "squire-and-thing.redis.jsonl"])
def store_with_old_rules(request, install):
    return install(request.param)


@pytest.fixture(params=["onuw.sqlite3", "redis.jsonl", "store.backup"])
def store_of_format_2(request, install):
    return install(request.param, V2)


@pytest.fixture(params=["onuw.sqlite3", "redis.jsonl", "store.backup"])
def store_of_format_3(request, install):
    return install(request.param, V3)


def replays_and_audits(command_line, game, votes=6):
    assert command_line("audit", game).status == 0
    replay = json.loads(command_line("replay", game, "--format", "json").out)
    assert len(replay["votes"]) == votes
    assert judge(replay).items() <= replay.items()
    assert all(name.encode() in command_line("replay", game).out for name in replay["players"])


@pytest.mark.parametrize("name", ["base.jsonl", "daybreak.jsonl"])
def test_a_sample_export_replays_in_every_format_and_audits(command_line, tmp_path, name):
    replays_and_audits(command_line, V1 / name)
    assert b"<html" in command_line("replay", V1 / name, "--format", "html").out
    command_line("replay", V1 / name, "--format", "png", "-o", "game.png")
    assert (tmp_path / "game.png").read_bytes().startswith(b"\x89PNG")


def test_a_sample_store_replays_and_audits(command_line, sample_store):
    assert [game["phase"] for game in sample_store] == ["finished", "finished", "day"]
    for game in sample_store[:2]:
        replays_and_audits(command_line, game["id"])
    assert "2 games" in command_line("rebuild").err


async def test_a_sample_stores_game_in_play_goes_on_with_its_scores(sample_store, tmp_path):
    async with World(tmp_path) as world:
        await world.start()
        assert world.group.id == sample_store[-1]["chat_id"]
        board = await world.reply_to(world.people[0], "/stats", buttons="stats")
        assert re.search(r"Ana: \d wins? in 2", board.text)
        day = await world.reply_to(world.people[0], "/game", buttons="ready")
        for person in world.people[:3]:
            await day.tap(person, "Ready").answer()
        await world.group.wait_for_button("Ben")


async def test_games_of_the_first_ruleset_finish_audit_and_replay_by_it(
    store_with_old_rules, tmp_path
):
    assert [game["phase"] for game in store_with_old_rules] == ["finished", "night", "night"]
    async with World(tmp_path) as world:
        groups = [world.telegram.group("Friends") for _ in range(2)]
        await world.start()
        for group in groups:
            party = Party(world, group, world.people[:5], None)
            night = await world.reply_to(world.people[0], "/game", group, buttons="pick")
            await party.play_vote(await party.play_day(await party.play_night(night)))
        for game in store_with_old_rules:
            assert (await world.cli("audit", game["id"])).returncode == 0
            replay = json.loads((await world.cli("replay", game["id"], "--format", "json")).stdout)
            dealt = {card: name for name, card in replay["players"].items()}
            assert (replay["phase"], replay["rules"]) == ("finished", 1)
            assert replay["met"][dealt["squire"]] == [dealt["werewolf"]]
            assert judge(replay).items() <= replay.items()
            assert judge(replay | {"rules": 2})["met"] != replay["met"]


def test_exports_of_format_2_audit_and_replay_with_their_marks_and_talk(command_line):
    replays_and_audits(command_line, V2 / "base.jsonl", votes=3)
    replays_and_audits(command_line, V2 / "vampire.jsonl")
    replay = json.loads(command_line("replay", V2 / "vampire.jsonl", "--format", "json").out)
    assert len(replay["marks"]) == 6
    assert len(replay["statements"]) > 2
    assert b"<html" in command_line("replay", V2 / "vampire.jsonl", "--format", "html").out


def test_a_store_of_format_2_replays_audits_and_keeps_its_block(command_line, store_of_format_2):
    assert [game["phase"] for game in store_of_format_2] == ["finished", "finished", "day"]
    for game, votes in zip(store_of_format_2, (3, 6), strict=False):
        replays_and_audits(command_line, game["id"], votes)
    assert len(command_line("block").out.split()) == 1
    figures = json.loads(command_line("stats", "--json").out)
    assert (figures["games"], figures["groups"], figures["players"]) == (2, 1, 2)
    assert "2 games" in command_line("rebuild").err


async def test_a_game_of_format_2_goes_on_with_its_scores_and_its_queue(
    store_of_format_2, tmp_path
):
    async with World(tmp_path) as world:
        await world.start()
        ana, ben, _, queued, *_ = world.people
        board = await world.reply_to(ana, "/stats", buttons="stats")
        assert re.search(r"Ana: \d wins? in 2", board.text)
        party = Party(world, world.group, [ana, ben], None)
        day = await world.reply_to(ana, "/game", buttons="ready")
        await party.press(await party.play_vote(await party.play_day(day)), ana, "again")
        lobby = await party.wait_for("deal")
        assert queued.name in lobby.text
        assert (await world.cli("audit", store_of_format_2[-1]["id"])).returncode == 0


def test_exports_of_format_3_audit_and_replay_with_their_omens(command_line):
    for name, votes in (("base", 3), ("vampire", 6), ("alien", 8)):
        replays_and_audits(command_line, V3 / f"{name}.jsonl", votes)
    replay = json.loads(command_line("replay", V3 / "alien.jsonl", "--format", "json").out)
    assert (len(replay["omens"]), replay["omens"]["ripple"]) == (8, ["double", "odd"])
    assert len(replay["statements"]) == 17
    assert b"<html" in command_line("replay", V3 / "alien.jsonl", "--format", "html").out


def test_a_store_of_format_3_replays_audits_and_keeps_its_block(command_line, store_of_format_3):
    phases = [game["phase"] for game in store_of_format_3]
    assert phases == [*["finished"] * 3, *["stopped"] * 13, "night"]
    for game, votes in zip(store_of_format_3, (3, 6, 8), strict=False):
        replays_and_audits(command_line, game["id"], votes)
    assert command_line("block").out.split() == [b"5000000012"]
    figures = json.loads(command_line("stats", "--json").out)
    assert (figures["games"], figures["stopped"], figures["players"]) == (3, 13, 3)
    assert "16 games" in command_line("rebuild").err


async def test_a_ripple_of_format_3_goes_on_with_its_scores_and_its_queue(
    store_of_format_3, tmp_path
):
    async with World(tmp_path) as world:
        await world.start()
        ana, ben, _, queued, *_ = world.people
        board = await world.reply_to(ana, "/stats", buttons="stats")
        assert "Ana: 1 win in 3" in board.text
        assert "ripple" in (await world.stored(store_of_format_3[-1]["id"])).state.omens
        party = Party(world, world.group, [ana, ben], None)
        day = await party.wait_for("ready")
        await party.press(await party.play_vote(await party.play_day(day)), ana, "again")
        assert queued.name in (await party.wait_for("deal")).text
        assert (await world.cli("audit", store_of_format_3[-1]["id"])).returncode == 0


async def test_a_shared_link_and_a_puzzle_streak_of_format_3_stand_on_the_next_day(
    store_of_format_3, tmp_path
):
    with patch("time.time", DAY_AFTER_V3.timestamp):  # A world's clock starts from this.
        world = World(tmp_path)
    async with world:
        next_day = DAY_AFTER_V3.date()
        turn_to(world, next_day)
        await world.start(**app_settings())
        await asyncio.sleep(1)
        shared = (await world.stored(store_of_format_3[0]["id"])).record
        status, _, page = await fetch(f"{app_url(world)}replay/{shared.id}/{shared.link.secret}")
        assert (status, "Ana" in page, "Eli" in page) == (200, True, False)
        ana = world.people[0]
        puzzle = await ask(world, ana, world.telegram.private(ana))
        await answer(puzzle, ana, wolves_of(next_day))
        assert "Streak: 2. Best: 2." in puzzle.text


def test_a_backup_goes_from_sqlite_to_redis_and_back_with_every_export_identical(
    command_line, redis_url, tmp_path, monkeypatch
):
    def contents():
        games = json.loads(command_line("games", "--json").out)
        return games, [command_line("export", game["id"]) for game in games]

    (tmp_path / "data").mkdir()
    shutil.copy(V1 / "onuw.sqlite3", tmp_path / "data")
    before = contents()
    assert before[1][0].out == (V1 / "base.jsonl").read_bytes()
    for url, folder in ((redis_url, "unused"), ("", "back")):
        assert command_line("backup", "moving").status == 0
        monkeypatch.setenv("REDIS_URL", url)
        monkeypatch.setenv("ONUW_DATA_DIR", folder)
        assert command_line("restore", "moving").status == 0
        assert contents() == before
        assert "not empty" in command_line("restore", "moving").err
