"""`python -m benchmarks.soak`: prints its figures, and exits 1 on any miss."""

import argparse
import asyncio
import sys
import time
from itertools import islice
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from benchmarks import soak
from benchmarks.soak.checks import computers_statements, misses
from benchmarks.soak.havoc import Havoc, inject_faults
from benchmarks.soak.players import Table
from benchmarks.soak.progress import Progress
from bot.emulator import Chat, Emulator
from engine.settings import Settings
from eventstore.service.clock import Clock
from eventstore.service.groups import Groups
from eventstore.stores.opening import open_store
from tests.redis_failover import ReplicatedRedis

_GROUPS_AT_ONCE = 100
_MISSES_SHOWN = 20
_OUTPUT_SHOWN = 3000
_REPORT_SECONDS = 10
_STALL_SECONDS = 120
# A Sentinel on a busy machine must not take a slow primary for a dead one.
_DOWN_AFTER_MS = 1500


class Soak:
    def __init__(self, args: argparse.Namespace, redis: ReplicatedRedis, folder: Path) -> None:
        self._args = args
        self._telegram = Emulator(record=False)
        self._progress = Progress()
        self._havoc = Havoc(args, self._telegram, redis, folder, self._progress)
        self._store = lambda: open_store(redis.url, folder)
        self._ended: list[Table] = []
        self._counted = 0

    async def run(self) -> list[str]:
        """Prints the figures, and returns the misses."""
        args, tables, began = self._args, self._ended, time.monotonic()
        async with self._telegram as telegram:
            telegram.subscribe(self._progress.notice)
            groups = await self._groups(2 * args.games + args.kills * args.tables // 5 + 100)
            faults = inject_faults(telegram, args.seed)
            found = await self._play_all(groups)
        store = self._store()
        try:
            found += await misses(store, tables)
            statements = await computers_statements(store, tables)
        finally:
            await store.close()
        if self._counted < args.games or not self._havoc.is_complete:
            found.append("the games, kills and failovers that were asked for were not reached")
        found += [f"Telegram rejected a call: {call.description}" for call in telegram.rejected]
        output = self._havoc.output.read_text()
        if (start := output.find('  File "')) >= 0:
            found.append(f"the bot logged an exception:\n{output[start:][:_OUTPUT_SHOWN]}")
        calls, failed = telegram.call_counts.total(), sum(fault.hits for fault in faults)
        figures = {
            "games played": len(tables),
            "games in which everyone made every move": self._counted,
            "games with computers": sum(bool(table.computers) for table in tables),
            "statements by computers": statements,
            "games with a queue": sum(bool(table.latecomers) for table in tables),
            "games set aside as damaged, and told so": sum(table.doomed for table in tables),
            "moves made in time": sum(table.moves.total() for table in tables),
            **self._havoc.done,
            "calls to the API": calls,
            "calls that failed": f"{failed} ({failed / max(calls, 1):.1%})",
            "seconds": round(time.monotonic() - began),
            "misses": len(found),
        }
        for name, figure in figures.items():
            print(f"{name}: {figure}")
        return found

    async def _groups(self, count: int) -> list[Chat]:
        """A group for each game. A lone wolf may pick no player, so that house rule is off."""
        groups = [self._telegram.group(f"Group {number}") for number in range(count)]
        store = self._store()
        try:
            await store.acquire()
            records = Groups(store, Clock(), Settings())
            for start in range(0, count, _GROUPS_AT_ONCE):
                some = groups[start : start + _GROUPS_AT_ONCE]
                await asyncio.gather(*(records.choose(one.id, "lone_wolf", False) for one in some))
        finally:
            await store.close()
        return groups

    async def _play_all(self, groups: list[Chat]) -> list[str]:
        seats = (self._keep_playing(groups) for _ in range(self._args.tables))
        work = (asyncio.gather(*seats), self._havoc.run(), self._watch())
        tasks = [asyncio.ensure_future(each) for each in work]
        await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        stuck = [str(table) for table in self._progress.playing.values()]
        for task in tasks:
            task.cancel()
        ends = await asyncio.gather(*tasks, return_exceptions=True)
        return [
            f"{type(end).__name__}: {end}" for end in ends if isinstance(end, Exception)
        ] + stuck

    async def _watch(self) -> None:
        """Shows the progress, and raises once there is none."""
        steps, moved_at = 0, time.monotonic()
        while time.monotonic() - moved_at < _STALL_SECONDS:
            await asyncio.sleep(_REPORT_SECONDS)
            if self._progress.steps > steps:
                steps, moved_at = self._progress.steps, time.monotonic()
            else:
                print(*islice(self._progress.playing.values(), 3), sep="\n", file=sys.stderr)
            trouble = (f"{count} {name}" for name, count in self._havoc.done.items())
            print(
                f"{self._counted} of {self._args.games} games", *trouble, sep=", ", file=sys.stderr
            )
        output = self._havoc.output.read_text()[-_OUTPUT_SHOWN:]
        raise TimeoutError(f"no game has moved for {_STALL_SECONDS} s. The bot's output:\n{output}")

    def _enough(self) -> bool:
        games = self._counted + len(self._progress.playing)
        return games >= self._args.games and self._havoc.is_complete

    async def _keep_playing(self, groups: list[Chat]) -> None:
        while groups and not self._enough():
            chat = groups.pop()
            chance = Random(f"{self._args.seed}:{chat.title}")
            await self._play(table := Table(chat, chance))
            if table.latecomers and not table.missed:
                await self._play(Table(chat, chance, after=table))

    async def _play(self, table: Table) -> None:
        self._progress.playing[table.chat] = table
        await table.play()
        del self._progress.playing[table.chat]
        self._ended.append(table)
        self._counted += not (table.missed or table.doomed)


async def _soak(args: argparse.Namespace, folder: Path) -> list[str]:
    async with ReplicatedRedis(down_after_ms=_DOWN_AFTER_MS) as redis:
        return await Soak(args, redis, folder).run()


def main() -> int:
    parser = argparse.ArgumentParser("python -m benchmarks.soak", description=soak.__doc__)
    for name, default, meaning in (
        ("games", 1000, "play at least this many games in which everyone makes every move"),
        ("kills", 100, "kill the bot at least this often"),
        ("failovers", 10, "kill Redis's primary at least this often"),
        ("tables", 200, "games in play at once"),
        ("seed", 1, "fixes the faults, the lives' lengths and the players' choices"),
    ):
        parser.add_argument(f"--{name}", type=int, default=default, help=f"{meaning} ({default})")
    args = parser.parse_args()
    if min(args.games, args.tables, args.kills) < 1:
        parser.error("--games, --tables and --kills must be at least 1")
    with TemporaryDirectory(prefix="onuw-soak-") as folder:
        found = asyncio.run(_soak(args, Path(folder)))
    for miss in found[:_MISSES_SHOWN]:
        print(miss, file=sys.stderr)
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
