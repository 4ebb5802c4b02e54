"""The bot's memory with many open games, and after many more have finished."""

import asyncio

from benchmarks.night import NightGames
from benchmarks.party import Party
from benchmarks.report import Figure, Row, at_most_above, within, worst
from benchmarks.rig import REDIS, SQLITE, Rig, Unsound, megabytes
from benchmarks.sizes import Sizes
from eventstore.scores.feed import read_feed

MOST_MB = 120
FLAT_MB = 2
PLAYERS = 3
GAMES_AT_ONCE = 250
SHORTEST_PHASES = {f"ONUW_{phase}_SECONDS": 1 for phase in ("NIGHT", "DAY")}


async def measure(sizes: Sizes) -> list[Row]:
    async with Rig(REDIS) as rig:
        night = await NightGames.fall(rig, sizes.open_games)
        await rig.start()
        on_redis = await _while_tapped(night, sizes)
    async with Rig(SQLITE) as rig:
        night = await NightGames.fall(rig, sizes.open_games)
        await rig.start(**SHORTEST_PHASES)
        on_sqlite = await _while_tapped(night, sizes)
        samples = await _finish_games(rig, sizes)
        after = await _while_tapped(night, sizes)
        await night.check_logs()
    opened = f"Memory with {sizes.open_games:,} open games"
    later = f"The same after {len(samples):,} more games"
    half = len(samples) // 2
    return [
        worst(within(MOST_MB, opened, figure) for figure in (on_redis, on_sqlite)),
        at_most_above(FLAT_MB, later, after, Figure([samples[half]], "MB"), f"after {half:,}"),
    ]


async def _while_tapped(night: NightGames, sizes: Sizes) -> Figure:
    samples = []
    for _ in range(sizes.repeats):
        await night.taps_a_second(100)
        await asyncio.sleep(1)
        samples.append(megabytes(night.rig.bot))
    return Figure(samples, "MB")


async def _finish_games(rig: Rig, sizes: Sizes) -> list[float]:
    """The memory after each game."""
    waiting = iter(range(sizes.games_to_finish))
    samples = []

    async def keep_playing() -> None:
        for _ in waiting:
            party = Party(rig, PLAYERS)
            await party.deal()
            await party.only_vote()
            samples.append(megabytes(rig.bot))
            for message in party.group.messages:
                message.file = None  # The emulator would keep gigabytes of pictures.

    async with asyncio.TaskGroup() as group:
        for _ in range(GAMES_AT_ONCE):
            group.create_task(keep_playing())
    scored = len([summary async for summary in read_feed(rig.reader) if summary.results])
    if scored != len(samples):
        raise Unsound(f"{len(samples)} games were played, and {scored} were scored")
    return samples
