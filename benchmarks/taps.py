"""How many night taps are answered in a second, and how soon under a steady load."""

import asyncio
import sys
from contextlib import AsyncExitStack
from random import Random
from statistics import quantiles

from benchmarks.night import Night, answered_at
from benchmarks.report import Figure, Line, at_most_above, worst
from benchmarks.rig import BASELINES, STORES, Rig, undisturbed
from benchmarks.sizes import Sizes

API_LATENCY = 0.05
TIMES_THE_BASELINE = 2
STEADY_TAPS_A_SECOND = 100
RATE = "a second"
# Each percentile's name, and by how many milliseconds it may exceed the baseline's.
PERCENTILES = {50: ("median", 5), 99: ("99th percentile", 25)}


async def measure(sizes: Sizes) -> list[Line]:
    async with AsyncExitStack() as stack:
        nights = {}
        for name in (*BASELINES, *STORES):
            rig = Rig(name, latency=API_LATENCY) if name in STORES else Rig(latency=API_LATENCY)
            await stack.enter_async_context(rig)
            night = nights[name] = await Night.fall(rig, sizes.tables, tapped=sizes.tables)
            if name in STORES:
                await rig.start()
            else:
                await rig.start_baseline(name, await _best_setting(name, night, sizes))
            await night.taps_a_second(sizes.sweep_taps // 2)
        lines = await _rates(nights, sizes) + await _waits(nights, sizes)
        for store in STORES:
            await nights[store].check_logs()
    return lines


async def _best_setting(baseline: str, night: Night, sizes: Sizes) -> int:
    """How many updates it should handle at once."""
    rates = {}
    for at_once in sizes.sweep:
        await night.rig.start_baseline(baseline, at_once)
        await night.taps_a_second(min(at_once, sizes.sweep_taps))
        rates[at_once] = await night.taps_a_second(sizes.sweep_taps)
    found = ", ".join(f"{rate:.0f} with {at_once} at once" for at_once, rate in rates.items())
    print(f"{baseline} answers {found}", file=sys.stderr)
    return max(rates, key=rates.__getitem__)


async def _rates(nights: dict[str, Night], sizes: Sizes) -> list[Line]:
    runs: dict[str, list[float]] = {name: [] for name in nights}
    for _ in range(sizes.repeats):
        for name, night in nights.items():
            runs[name].append(await night.taps_a_second(sizes.taps))
    rates = {name: Figure(each, RATE) for name, each in runs.items()}
    faster = max(BASELINES, key=lambda name: rates[name].median)
    return [
        *(
            Line(
                f"Taps stored and answered, on {store}",
                rates[store],
                rates[faster],
                "the faster baseline",
                f"at least {TIMES_THE_BASELINE} times",
                rates[store].median >= TIMES_THE_BASELINE * rates[faster].median,
            )
            for store in STORES
        ),
        *(Line(f"Baseline: taps only answered, by {name}", rates[name]) for name in BASELINES),
    ]


async def _waits(nights: dict[str, Night], sizes: Sizes) -> list[Line]:
    runs: dict[str, list[list[float]]] = {name: [] for name in nights}
    for repeat in range(sizes.repeats):
        for name, night in nights.items():
            runs[name].append(await percentiles(night, sizes.steady_taps, Random(repeat)))
    lines = []
    for percentile, (word, allowance) in PERCENTILES.items():
        waits = {name: Figure([run[percentile - 1] for run in runs[name]], "ms") for name in runs}
        best = min((waits[name] for name in BASELINES), key=lambda wait: wait.median)
        what = f"Wait for a pop-up at {STEADY_TAPS_A_SECOND} taps a second, {word}"
        against = "the faster baseline"
        lines.append(worst(at_most_above(allowance, what, waits[s], best, against) for s in STORES))
    return lines


async def percentiles(night: Night, count: int, chance: Random) -> list[float]:
    """Taps come at random moments, whether or not the earlier ones have been answered."""
    clock, taps = night.rig.telegram.clock, []
    with undisturbed():
        due = clock()
        for _ in range(count):
            due += chance.expovariate(STEADY_TAPS_A_SECOND)
            await asyncio.sleep(due - clock())
            taps.append(night.tap())
        waits = [1000 * (await answered_at(tap) - tap.made_at) for tap in taps]
    return quantiles(waits, n=100, method="inclusive")
