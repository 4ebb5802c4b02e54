"""Measures each row beside its baseline, and prints one Markdown table."""

import argparse
import asyncio
import signal
import sys
import time
import traceback
from collections.abc import Awaitable, Callable
from contextlib import suppress

from benchmarks import calls, history, latency, memory, rebuild, scale, storage, taps
from benchmarks.report import Line, machine, table
from benchmarks.sizes import FULL, QUICK, Sizes

ROWS: dict[str, Callable[[Sizes], Awaitable[list[Line]]]] = {
    "taps": taps.measure,
    "latency": latency.measure,
    "rebuild": rebuild.measure,
    "calls": calls.measure,
    "memory": memory.measure,
    "history": history.measure,
    "storage": storage.measure,
    "scale": scale.measure,
}
# None of these is timed and two mostly wait, so they can share the machine.
SIDE_BY_SIDE = ("calls", "memory", "storage")
ROW_SECONDS = 300


async def measure_row(name: str, sizes: Sizes) -> list[Line] | None:
    """None if the row could not be measured, which is not the same as missing its target."""
    began = time.monotonic()
    try:
        async with asyncio.timeout(ROW_SECONDS):
            return await ROWS[name](sizes)
    except Exception:
        traceback.print_exc()
        return None
    finally:
        print(f"{name}: {time.monotonic() - began:.0f} s", file=sys.stderr)


async def run(names: list[str], sizes: Sizes) -> int:
    if task := asyncio.current_task():
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, task.cancel)
    began, where = time.monotonic(), machine()
    rows: dict[str, list[Line] | None] = {}
    for name in names:
        if name not in rows:
            batch = [n for n in names if n in SIDE_BY_SIDE] if name in SIDE_BY_SIDE else [name]
            async with asyncio.TaskGroup() as group:
                running = {each: group.create_task(measure_row(each, sizes)) for each in batch}
            rows |= {each: task.result() for each, task in running.items()}
    print(table(line for name in names for line in rows[name] or ()))
    print(f"\n{where} The run took {time.monotonic() - began:.0f} s.")
    if sizes is QUICK:
        print("This was a smoke run, too small for its figures to mean anything.")
    if failed := [name for name in names if rows[name] is None]:
        print(f"Not measured, because of an error: {', '.join(failed)}.")
    return 1 if failed else 0


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("--only", type=str.lower, choices=ROWS, help="measure this row alone")
    parser.add_argument("--quick", action="store_true", help="a smoke run at small sizes")
    args = parser.parse_args()
    with suppress(KeyboardInterrupt, asyncio.CancelledError):
        return asyncio.run(
            run([args.only] if args.only else [*ROWS], QUICK if args.quick else FULL)
        )
    return 130


if __name__ == "__main__":
    sys.exit(main())
