"""Whether a start and a leaderboard cost more once many games have finished, with many people."""

import time
from contextlib import AsyncExitStack
from statistics import median

from benchmarks.night import Night
from benchmarks.report import Figure, Line, at_most, worst
from benchmarks.rig import PATIENCE, STORES, Rig, Unsound, undisturbed
from benchmarks.seeding import seed_finished
from benchmarks.sizes import Sizes
from bot.emulator import Chat

MOST_TIMES = 1.2
FEW_GAMES = 10
REGULARS = [1, 2, 3]


async def measure(sizes: Sizes) -> list[Line]:
    async with AsyncExitStack() as stack:

        async def night_on(store: str) -> Night:
            return await Night.fall(await stack.enter_async_context(Rig(store)), sizes.open_games)

        young = [await night_on(store) for store in STORES]
        old = [await night_on(store) for store in STORES]
        old_groups = await _give_history(old, sizes.finished_games)
        starts = [await _starts(*pair, sizes) for pair in zip(old, young, strict=True)]
        young_groups = await _give_history(young, FEW_GAMES)
        stats = []
        for nights, groups in zip(
            zip(old, young, strict=True), zip(old_groups, young_groups, strict=True), strict=True
        ):
            for night in nights:
                await night.seconds_to_first_answer()
            stats.append(await _stats(*groups, sizes))
            for night in nights:
                await night.rig.stop()
    leaderboard = f"A leaderboard after {sizes.finished_games:,} games"
    boards = (at_most(MOST_TIMES, leaderboard, *two, f"after {FEW_GAMES}") for two in stats)
    return [worst(starts), worst(boards)]


async def _give_history(nights: list[Night], games: int) -> list[Chat]:
    """Returns the group that played them, which has the same id in each emulator."""
    groups = [night.rig.telegram.group("Regulars") for night in nights]
    [group_id] = {group.id for group in groups}
    async with AsyncExitStack() as stack:
        stores = [await stack.enter_async_context(night.rig.writer()) for night in nights]
        await seed_finished(stores, games, group_id, REGULARS)
    return groups


async def _starts(old: Night, young: Night, sizes: Sizes) -> Line:
    runs: dict[Night, list[float]] = {old: [], young: []}
    for _ in range(sizes.repeats):
        for night, seconds in runs.items():
            seconds.append(await night.seconds_to_first_answer())
            await night.rig.stop()
    name = (
        f"From a start to the first pop-up, with {sizes.open_games:,} open games and "
        f"{sizes.finished_games:,} ended"
    )
    figures = Figure(runs[old], "s"), Figure(runs[young], "s")
    return at_most(MOST_TIMES, name, *figures, "none ended")


async def _stats(old: Chat, young: Chat, sizes: Sizes) -> tuple[Figure, Figure]:
    old_runs, young_runs = [], []
    for _ in range(sizes.repeats):
        with undisturbed():
            pairs = [
                (await _ask_stats(old, sizes.finished_games), await _ask_stats(young, FEW_GAMES))
                for _ in range(sizes.stats_requests)
            ]
        old_runs.append(median(first for first, _ in pairs))
        young_runs.append(median(second for _, second in pairs))
    return Figure(old_runs, "ms"), Figure(young_runs, "ms")


async def _ask_stats(group: Chat, games: int) -> float:
    began = time.perf_counter()
    asked = group.say(group.telegram.user("Ana"), "/stats")
    reply = await group.wait_for(lambda _: True, PATIENCE, after=asked)
    milliseconds = 1000 * (time.perf_counter() - began)
    if str(games) not in reply.text.replace(",", ""):
        raise Unsound(f"/stats does not count {games} games: {reply.text}")
    # So that this request's write is not charged to the next one.
    await group.telegram.drained(PATIENCE)
    return milliseconds
