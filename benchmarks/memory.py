"""The bot's memory with many open games, and after many more have finished."""

import asyncio
import time

from benchmarks.night import Night
from benchmarks.party import Party
from benchmarks.report import Figure, Line, at_most_above
from benchmarks.rig import REDIS, SQLITE, Rig, Unsound
from benchmarks.sizes import Sizes
from eventstore.scores.feed import read_feed

MOST_MB_ABOVE = 60
FLAT_MB = 2
STOCK_CONCURRENCY = 16
PLAYERS = 3
GAMES_AT_ONCE = 300
SHORTEST_PHASES = {f"ONUW_{phase}_SECONDS": 1 for phase in ("NIGHT", "DAY", "VOTE")}
_GAMES_PER_SAMPLE = 10


async def measure(sizes: Sizes) -> list[Line]:
    name = f"Memory with {sizes.open_games:,} open games"
    async with Rig(REDIS) as rig:
        night = await Night.fall(rig, sizes.open_games)
        await rig.start()
        on_redis = await _while_tapped(night, sizes)
        await rig.start_stock(STOCK_CONCURRENCY)
        stock = await _while_tapped(night, sizes)
    async with Rig(SQLITE) as rig:
        night = await Night.fall(rig, sizes.open_games)
        await rig.start(**SHORTEST_PHASES)
        before = await _while_tapped(night, sizes)
        finished, samples = await _finish_games(rig, sizes)
        after = await _while_tapped(night, sizes)
        await night.check_logs()
    halfway = min(samples, key=lambda games: abs(games - finished / 2))
    later = f"The same after {finished:,} more have finished through the bot"
    if finished < sizes.games_to_finish:
        later += f" (all that fit in {sizes.seconds_to_finish} s, of {sizes.games_to_finish:,})"
    return [
        at_most_above(MOST_MB_ABOVE, f"{name}, {REDIS}", on_redis, stock, "stock bot"),
        at_most_above(MOST_MB_ABOVE, f"{name}, {SQLITE}", before, stock, "stock bot"),
        at_most_above(MOST_MB_ABOVE, later, after, stock, "stock bot"),
        at_most_above(
            FLAT_MB,
            "Flat over the second half of those games",
            after,
            Figure([samples[halfway]], "MB"),
            f"after {halfway:,}",
        ),
    ]


async def _while_tapped(night: Night, sizes: Sizes) -> Figure:
    """A poll's worth at a time, so that no backlog swells the stock bot's queue."""
    samples = []
    for _ in range(sizes.repeats):
        await night.taps_a_second(100)
        await asyncio.sleep(1)
        samples.append(night.rig.megabytes())
    return Figure(samples, "MB")


async def _finish_games(rig: Rig, sizes: Sizes) -> tuple[int, dict[int, float]]:
    """How many finished, and the memory after each few of them."""
    waiting = iter(range(sizes.games_to_finish))
    deadline = time.monotonic() + sizes.seconds_to_finish
    finished, samples = 0, {}

    async def keep_playing() -> None:
        nonlocal finished
        while time.monotonic() < deadline and next(waiting, None) is not None:
            party = Party(rig, PLAYERS)
            await party.deal()
            await party.message_with("again")
            finished += 1
            if finished % _GAMES_PER_SAMPLE == 0:
                samples[finished] = rig.megabytes()

    async with asyncio.TaskGroup() as group:
        for _ in range(GAMES_AT_ONCE):
            group.create_task(keep_playing())
    scored = sum([bool(summary.results) async for summary in read_feed(rig.reader)])
    if scored != finished:
        raise Unsound(f"{finished} games were played, and {scored} were scored")
    return finished, samples
