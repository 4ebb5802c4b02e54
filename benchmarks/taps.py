"""Night taps stored and answered in a second."""

import sys
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager

from benchmarks.night import Night
from benchmarks.report import Figure, Line
from benchmarks.rig import STORES, Rig
from benchmarks.sizes import Sizes

API_LATENCY = 0.05
TIMES_THE_BASELINE = 2

_best_concurrency: dict[Sizes, int] = {}


async def measure(sizes: Sizes) -> list[Line]:
    async with contenders(sizes) as (ours, stock, stock_name):
        rates: dict[str, list[float]] = {store: [] for store in ours}
        stock_rates = []
        for _ in range(sizes.repeats):
            stock_rates.append(await stock.taps_a_second(sizes.stock_taps))
            for store, night in ours.items():
                rates[store].append(await night.taps_a_second(sizes.taps))
    baseline = Figure(stock_rates, "/s")
    return [
        Line(
            f"Night taps stored and answered, {sizes.tables} tables, {store}",
            rate := Figure(runs, "/s"),
            baseline,
            stock_name,
            f"at least {TIMES_THE_BASELINE} times",
            rate.median >= TIMES_THE_BASELINE * baseline.median,
        )
        for store, runs in rates.items()
    ]


@asynccontextmanager
async def contenders(sizes: Sizes) -> AsyncIterator[tuple[dict[str, Night], Night, str]]:
    """Our bot on each store, and the stock bot with its name, all warm and at the same tables."""
    async with AsyncExitStack() as stack:

        async def night_on(rig: Rig) -> Night:
            await stack.enter_async_context(rig)
            return await Night.fall(rig, sizes.tables, tapped=sizes.tables)

        stock = await night_on(Rig(latency=API_LATENCY))
        if sizes not in _best_concurrency:
            _best_concurrency[sizes] = await _sweep(stock, sizes)
        await stock.rig.start_stock(_best_concurrency[sizes])
        ours = {store: await night_on(Rig(store, latency=API_LATENCY)) for store in STORES}
        for night in ours.values():
            await night.rig.start()
        for night in (stock, *ours.values()):
            await night.taps_a_second(sizes.sweep_taps // 2)
        yield ours, stock, f"stock bot, {_best_concurrency[sizes]} at once"
        for night in ours.values():
            await night.check_logs()


async def _sweep(stock: Night, sizes: Sizes) -> int:
    rates = {}
    for concurrency in sizes.sweep:
        await stock.rig.start_stock(concurrency)
        await stock.taps_a_second(min(concurrency, sizes.sweep_taps // 8))
        rates[concurrency] = await stock.taps_a_second(sizes.sweep_taps)
    found = ", ".join(f"{rate:.0f}/s at {concurrency}" for concurrency, rate in rates.items())
    print(f"the stock bot answers {found}", file=sys.stderr)
    return max(rates, key=rates.__getitem__)
