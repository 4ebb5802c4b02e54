"""Measures speed, memory and size, and prints the tables of docs/performance.md."""

import argparse
import asyncio
import signal
import sys
import time
import traceback
from collections.abc import Awaitable, Callable
from contextlib import suppress

from benchmarks import calls, crowd, features, memory, storage, tables, taps, workers
from benchmarks.report import Row, machine, table_of, write_into_manual
from benchmarks.sizes import FULL, QUICK, Sizes

PARTS: dict[str, Callable[[Sizes], Awaitable[list[Row]]]] = {
    "taps": taps.measure,
    "features": features.measure,
    "tables": tables.measure,
    "crowd": crowd.measure,
    "calls": calls.measure,
    "memory": memory.measure,
    "workers": workers.measure,
    "storage": storage.measure,
}
# None of these goes by the clock and most only wait, so they can share the machine.
SIDE_BY_SIDE = ("calls", "memory", "workers", "storage")
PART_SECONDS = 1800


async def measure_part(name: str, sizes: Sizes) -> list[Row] | None:
    """None if the part could not be measured, which is not the same as missing its target."""
    began = time.monotonic()
    try:
        async with asyncio.timeout(PART_SECONDS):
            return await PARTS[name](sizes)
    except Exception:
        traceback.print_exc()
        return None
    finally:
        print(f"{name}: {time.monotonic() - began:.0f} s", file=sys.stderr)


async def run(names: list[str], sizes: Sizes, *, write: bool) -> int:
    if task := asyncio.current_task():
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, task.cancel)
    began, where = time.monotonic(), machine()
    parts: dict[str, list[Row] | None] = {}
    for name in names:
        if name not in parts:
            batch = [n for n in names if n in SIDE_BY_SIDE] if name in SIDE_BY_SIDE else [name]
            measured = await asyncio.gather(*(measure_part(each, sizes) for each in batch))
            parts |= zip(batch, measured, strict=True)
    print(*(table_of(rows) for rows in parts.values() if rows), where, sep="\n\n")
    print(f"The run took {time.monotonic() - began:.0f} s.")
    if sizes is QUICK:
        print("This was a smoke run, too small for its figures to mean anything.")
    if write:
        write_into_manual("machine", where)
        for name, rows in parts.items():
            if rows:
                write_into_manual(name, table_of(rows))
    if failed := [name for name in names if parts[name] is None]:
        print(f"Not measured, because of an error: {', '.join(failed)}.")
        return 1
    return 0


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("--only", type=str.lower, choices=PARTS, help="measure this part alone")
    parser.add_argument("--quick", action="store_true", help="a smoke run at small sizes")
    parser.add_argument("--write", action="store_true", help="also put the tables into the manual")
    args = parser.parse_args()
    if args.write and args.quick:
        parser.error("--write needs the full sizes, so it cannot go with --quick")
    names, sizes = [args.only] if args.only else [*PARTS], QUICK if args.quick else FULL
    with suppress(KeyboardInterrupt, asyncio.CancelledError):
        return asyncio.run(run(names, sizes, write=args.write))
    return 130


if __name__ == "__main__":
    sys.exit(main())
