"""Measures speed, memory and size, and prints the table of docs/performance.md."""

import argparse
import asyncio
import signal
import sys
import time
import traceback
from collections.abc import Awaitable, Callable
from contextlib import suppress

from benchmarks import calls, crowd, history, memory, storage, tables, taps, workers
from benchmarks.headroom import headroom
from benchmarks.report import Line, machine, table, write_into
from benchmarks.rig import ROOT
from benchmarks.sizes import FULL, QUICK, Sizes

PAGE = ROOT / "docs" / "performance.md"
PARTS: dict[str, Callable[[Sizes], Awaitable[list[Line]]]] = {
    "taps": taps.measure,
    "calls": calls.measure,
    "memory": memory.measure,
    "workers": workers.measure,
    "storage": storage.measure,
    "history": history.measure,
    "tables": tables.measure,
    "crowd": crowd.measure,
}
# None of these goes by the clock and most only wait, so they can share the machine.
SIDE_BY_SIDE = ("calls", "memory", "workers", "storage")
PART_SECONDS = 600


async def measure_part(name: str, sizes: Sizes) -> list[Line] | None:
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
    parts: dict[str, list[Line] | None] = {}
    for name in names:
        if name not in parts:
            batch = [n for n in names if n in SIDE_BY_SIDE] if name in SIDE_BY_SIDE else [name]
            measured = await asyncio.gather(*(measure_part(each, sizes) for each in batch))
            parts |= zip(batch, measured, strict=True)
    if (rates := parts.get("taps")) and (counts := parts.get("calls")):
        counts.append(headroom(rates, counts))
    blocks: dict[str, list[Line]] = {}
    for name in names:
        blocks.setdefault("crowd" if name == "crowd" else "results", []).extend(parts[name] or ())
    where += f" The run took {time.monotonic() - began:.0f} s."
    print(*map(table, blocks.values()), where, sep="\n\n")
    if sizes is QUICK:
        print("This was a smoke run, too small for its figures to mean anything.")
    if failed := [name for name in names if parts[name] is None]:
        print(f"Not measured, because of an error: {', '.join(failed)}.")
        return 1
    if write:
        for block, lines in blocks.items():
            write_into(PAGE, block, f"{table(lines)}\n\n{where}")
    return 0


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("--only", type=str.lower, choices=PARTS, help="measure this part alone")
    parser.add_argument("--quick", action="store_true", help="a smoke run at small sizes")
    parser.add_argument("--write", action="store_true", help="also put the table into the manual")
    args = parser.parse_args()
    if args.write and (args.only not in (None, "crowd") or args.quick):
        parser.error("--write needs a full run, or all of the crowd, which has its own table")
    names, sizes = [args.only] if args.only else [*PARTS], QUICK if args.quick else FULL
    with suppress(KeyboardInterrupt, asyncio.CancelledError):
        return asyncio.run(run(names, sizes, write=args.write))
    return 130


if __name__ == "__main__":
    sys.exit(main())
