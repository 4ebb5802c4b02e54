"""Ten times the usual size: time and memory must grow no faster than the work."""

import asyncio
import sys
import time
from contextlib import suppress
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from benchmarks.night import Night
from benchmarks.report import MB, Figure, Line, at_most
from benchmarks.rig import ROOT, Rig, Unsound, environment
from benchmarks.sizes import Sizes

TIMES = 10
# Work that is all in proportion comes out at ten times, give or take the noise of one run.
TIMES_WITH_NOISE = 11
SAME_WITH_NOISE = 1.1
CASES = ROOT / "tests" / "engine" / "cases"


async def measure(sizes: Sizes) -> list[Line]:
    games, lines = sizes.open_games, sizes.scenario_lines
    start, memory = await _open_games(games, sizes.repeats)
    big_start, big_memory = await _open_games(TIMES * games, 1)
    seconds, peak = await _judge(lines, sizes.repeats)
    big_seconds, big_peak = await _judge(TIMES * lines, 1)
    opened, judged = f"{TIMES * games:,} open games", f"`onuw judge` on {TIMES * lines:,} lines"
    return [
        at_most(TIMES, f"Start to first answer, {opened}", big_start, start, f"{games:,} games"),
        at_most(TIMES, f"Memory, {opened}", big_memory, memory, f"{games:,} games"),
        at_most(TIMES_WITH_NOISE, f"{judged}, time", big_seconds, seconds, f"{lines:,} lines"),
        at_most(SAME_WITH_NOISE, f"{judged}, peak memory", big_peak, peak, f"{lines:,} lines"),
    ]


async def _open_games(games: int, repeats: int) -> tuple[Figure, Figure]:
    seconds, megabytes = [], []
    async with Rig() as rig:
        night = await Night.fall(rig, games)
        for _ in range(repeats):
            seconds.append(await night.seconds_to_first_answer())
            # By a second answer the bot has given every game its lost time back.
            await night.taps_a_second(1)
            megabytes.append(rig.megabytes())
    return Figure(seconds, "s"), Figure(megabytes, "MB")


async def _judge(lines: int, repeats: int) -> tuple[Figure, Figure]:
    cases = [line for f in sorted(CASES.glob("*.jsonl")) for line in f.read_bytes().splitlines()]
    with TemporaryDirectory(prefix="onuw-bench-") as folder:
        scenarios = Path(folder) / "scenarios.jsonl"
        with scenarios.open("wb") as file:
            file.writelines(case + b"\n" for case in islice(cycle(cases), lines))
        runs = [await _judge_once(scenarios, lines) for _ in range(repeats)]
    return Figure([run[0] for run in runs], "s"), Figure([run[1] for run in runs], "MB")


async def _judge_once(scenarios: Path, lines: int) -> tuple[float, float]:
    began, peak = time.perf_counter(), 0
    with scenarios.with_name("rulings.jsonl").open("w+b") as rulings:
        process = await asyncio.create_subprocess_exec(
            sys.executable, "-m", "bot", "judge", scenarios, env=environment({}), stdout=rulings
        )
        try:
            # Sampled, because the peak that the kernel reports for a child can be its parent's.
            while process.returncode is None:
                await asyncio.sleep(0.02)
                with suppress(psutil.NoSuchProcess):
                    peak = max(peak, psutil.Process(process.pid).memory_info().rss)
        finally:
            with suppress(ProcessLookupError):
                process.kill()
            await process.wait()
        seconds = time.perf_counter() - began
        rulings.seek(0)
        if process.returncode or sum(1 for _ in rulings) != lines:
            raise Unsound("onuw judge did not rule on every line")
    return seconds, peak / MB
