"""Stored bytes for a whole ten-player game, with its records and receipts."""

import asyncio
import sqlite3
from contextlib import closing
from random import Random

from redis.asyncio import Redis

from benchmarks.party import Party
from benchmarks.report import KB, Figure, Line
from benchmarks.rig import STORES, Rig
from benchmarks.sizes import Sizes
from eventstore.stores.opening import SQLITE_FILE
from eventstore.stores.port import RecordKind
from eventstore.stores.redis.receipts import RECEIPTS_PREFIX

PLAYERS = 10
MOST_KB = 25
MOST_REDIS_MEMORY_KB = 15
NIGHT_SECONDS = 10
GAMES_A_SECOND = 3
WITHOUT_RECEIPTS = ", receipts expired"


async def measure(sizes: Sizes) -> list[Line]:
    async with asyncio.TaskGroup() as group:
        weighing = [group.create_task(_on_store(store, sizes.stored_games)) for store in STORES]
    return [line for lines in weighing for line in lines.result()]


async def _on_store(store: str, games: int) -> list[Line]:
    lines = []
    async with Rig(store) as rig:
        await rig.start(ONUW_NIGHT_SECONDS=NIGHT_SECONDS)
        # What a store needs once, such as Redis's scripts, is no game's cost.
        await Party(rig, PLAYERS).deal()
        before = await _weigh(rig)
        for claims in (False, True):
            await _play(rig, games, claims=claims)
            after = await _weigh(rig)
            for place, size in after.items():
                # Weighing removes the receipts, so each round starts without any.
                start = before.get(place + WITHOUT_RECEIPTS, before[place])
                weight = Figure([(size - start) / games / KB], "KB")
                name = f"Stored for a ten-player game{' with ten claims' * claims}, {place}"
                most = MOST_REDIS_MEMORY_KB if place.startswith("Redis memory") else MOST_KB
                target = f"at most {most} KB"
                lines.append(Line(name, weight, target=target, holds=weight.median <= most))
            before = after
    return lines


async def _play(rig: Rig, games: int, *, claims: bool) -> None:
    async with asyncio.TaskGroup() as group:
        playing = []
        for seed in range(games):
            playing.append(group.create_task(Party(rig, PLAYERS).play(Random(seed), claims=claims)))
            await asyncio.sleep(1 / GAMES_A_SECOND)
    played = [game.result().record.id for game in playing]
    while any(await rig.reader.get(RecordKind.OPEN, played)):  # noqa: ASYNC110 - another process's work
        await asyncio.sleep(0.1)


async def _weigh(rig: Rig) -> dict[str, int]:
    if not rig.redis_url:
        with closing(sqlite3.connect(rig.folder / SQLITE_FILE)) as db:
            sql = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
            return {"SQLite file": db.execute(sql).fetchone()[0]}
    async with Redis.from_url(rig.redis_url) as redis:
        sizes = await _weigh_redis(redis)
        if receipts := await redis.keys(RECEIPTS_PREFIX + "*"):
            await redis.delete(*receipts)
        return sizes | {k + WITHOUT_RECEIPTS: n for k, n in (await _weigh_redis(redis)).items()}


async def _weigh_redis(redis: Redis) -> dict[str, int]:
    await redis.bgrewriteaof()
    await _rewrite_finished(redis)
    info = await redis.info()
    buffers = info["mem_clients_normal"] + info["mem_aof_buffer"]
    return {"Redis memory": info["used_memory"] - buffers, "Redis disk": info["aof_current_size"]}


async def _rewrite_finished(redis: Redis) -> None:
    while True:
        info = await redis.info("persistence")
        if not (info["aof_rewrite_in_progress"] or info["aof_rewrite_scheduled"]):
            return
        await asyncio.sleep(0.1)
