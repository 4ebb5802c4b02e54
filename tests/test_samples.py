"""What a release stored opens, whole, in every later one."""

import json
import shutil
from pathlib import Path

import pytest
from redis import Redis

from engine import judge
from tests.world import World

V1 = Path(__file__).parent / "samples" / "v1"


@pytest.fixture(params=["onuw.sqlite3", "deflated.sqlite3", "redis", "backup"])
def sample_store(request, command_line, tmp_path, monkeypatch):
    if request.param.endswith("sqlite3"):
        (tmp_path / "data").mkdir()
        shutil.copy(V1 / request.param, tmp_path / "data" / "onuw.sqlite3")
    elif request.param == "backup":
        assert command_line("restore", V1 / "store.backup").status == 0
    else:
        url = request.getfixturevalue("redis_url")
        monkeypatch.setenv("REDIS_URL", url)
        with Redis.from_url(url) as client:
            for line in (V1 / "redis.jsonl").read_text().splitlines():
                client.execute_command(*json.loads(line))
    return json.loads(command_line("games", "--json").out)


def replays_and_audits(command_line, game):
    assert command_line("audit", game).status == 0
    replay = json.loads(command_line("replay", game, "--format", "json").out)
    assert len(replay["votes"]) == 6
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
        assert "Ana: " in (await world.reply_to(world.people[0], "/stats", buttons=False)).text
        day = await world.reply_to(world.people[0], "/game", buttons="ready")
        for person in world.people[:3]:
            await day.tap(person, "Ready").answer()
        await world.group.wait_for_button("Ben")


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
