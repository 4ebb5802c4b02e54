"""From a tap to its pop-up, under a steady load."""

import asyncio
from random import Random
from statistics import quantiles

from benchmarks.night import Night, answered_at
from benchmarks.report import Figure, Line, at_most_above
from benchmarks.rig import undisturbed
from benchmarks.sizes import Sizes
from benchmarks.taps import contenders

TAPS_A_SECOND = 100
# Each percentile's name, and by how many milliseconds it may exceed the baseline's.
PERCENTILES = {50: ("median", 5), 99: ("99th percentile", 25)}


async def measure(sizes: Sizes) -> list[Line]:
    async with contenders(sizes) as (ours, stock, stock_name):
        runs: dict[Night, list[list[float]]] = {night: [] for night in (stock, *ours.values())}
        for repeat in range(sizes.repeats):
            for night, percentiles in runs.items():
                percentiles.append(await _percentiles(night, sizes.latency_taps, Random(repeat)))

    def figure(night: Night, percentile: int) -> Figure:
        return Figure([run[percentile - 1] for run in runs[night]], "ms")

    return [
        at_most_above(
            allowance,
            f"Tap to pop-up at {TAPS_A_SECOND} taps a second, {name}, {store}",
            figure(night, percentile),
            figure(stock, percentile),
            stock_name,
        )
        for store, night in ours.items()
        for percentile, (name, allowance) in PERCENTILES.items()
    ]


async def _percentiles(night: Night, count: int, chance: Random) -> list[float]:
    """Taps come at random moments, whether or not the earlier ones have been answered."""
    clock, taps = night.rig.telegram.clock, []
    with undisturbed():
        due = clock()
        for _ in range(count):
            due += chance.expovariate(TAPS_A_SECOND)
            await asyncio.sleep(due - clock())
            taps.append(night.tap())
        waits = [1000 * (await answered_at(tap) - tap.made_at) for tap in taps]
    return quantiles(waits, n=100, method="inclusive")
