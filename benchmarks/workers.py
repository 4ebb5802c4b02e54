"""What the worker processes weigh, and what the picture that follows each result costs."""

import asyncio
from random import Random

from benchmarks.party import Party
from benchmarks.report import KB, Figure, Line
from benchmarks.rig import Rig, megabytes
from benchmarks.sizes import Sizes

PLAYERS = 10
SHORT_PHASES = {"ONUW_NIGHT_SECONDS": 10, "ONUW_DAY_SECONDS": 10, "ONUW_VOTE_SECONDS": 10}


async def measure(sizes: Sizes) -> list[Line]:
    async with Rig() as rig:
        await rig.start(**SHORT_PHASES)
        # This starts both workers, so that no picture is charged for a start.
        alone = Party(rig, 1, gap=2)  # Quicker taps would count as one.
        await alone.deal(computers=4)
        await alone.picture()
        before = _worker_seconds(rig)
        parties = [Party(rig, PLAYERS) for _ in range(sizes.pictures)]
        await asyncio.gather(*(each.play(Random(seed)) for seed, each in enumerate(parties)))
        pictures = [len(await party.picture()) / KB for party in parties]
        milliseconds = 1000 * (_worker_seconds(rig) - before) / len(parties)
        memory = sum(map(megabytes, rig.bot.children()))
    return [
        Line("Memory of the worker processes, beside that", Figure([memory], "MB")),
        Line("A ten-player game's picture, processor time", Figure([milliseconds], "ms")),
        Line("A ten-player game's picture, size", Figure(pictures, "KB")),
    ]


def _worker_seconds(rig: Rig) -> float:
    times = (worker.cpu_times() for worker in rig.bot.children())
    return float(sum(each.user + each.system for each in times))
