"""`python -m benchmarks.soak`: prints its figures, and exits 1 on any miss."""

import argparse
import asyncio
import sys
import time
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from benchmarks import soak
from benchmarks.soak.checks import misses
from benchmarks.soak.havoc import Havoc, inject_faults
from benchmarks.soak.players import Table
from bot.emulator import Chat, Emulator
from engine.settings import Settings
from eventstore.service.clock import Clock
from eventstore.service.groups import Groups
from eventstore.stores.opening import open_store
from tests.redis_server import RedisServer

_GROUPS_AT_ONCE = 100
_MISSES_SHOWN = 20


class Soak:
    def __init__(self, args: argparse.Namespace, redis: RedisServer, folder: Path) -> None:
        self._args = args
        self._telegram = Emulator(record=False)
        self._havoc = Havoc(self._telegram, redis, folder, args.seed)
        self._store = lambda: open_store(redis.url, folder)
        self._tables: dict[Chat, Table] = {}
        self._playing = 0
        self._counted = 0

    async def run(self) -> list[str]:
        """Prints the figures, and returns the misses."""
        args, havoc, began = self._args, self._havoc, time.monotonic()
        async with self._telegram as telegram:
            telegram.subscribe(lambda message: self._tables[message.chat].notice(message))
            groups = await self._groups(2 * args.games + args.kills * args.tables // 5)
            faults = inject_faults(telegram, args.seed)
            found = await self._play_all(groups)
        tables = list(self._tables.values())
        store = self._store()
        try:
            found += await misses(store, tables)
        finally:
            await store.close()
        if self._counted < args.games or havoc.bot_kills < args.kills:
            found.append(f"{args.games} games and {args.kills} kills were not reached")
        found += [f"Telegram rejected a call: {call.description}" for call in telegram.rejected]
        output = havoc.output.read_text()
        if "Traceback" in output or '  File "' in output:
            found.append(f"the bot logged an exception:\n{output}")
        calls, failed = telegram.call_counts.total(), sum(fault.hits for fault in faults)
        figures = {
            "games played": len(tables),
            "games in which everyone made every move": self._counted,
            "moves made in time": sum(table.moves.total() for table in tables),
            "kills of the bot": havoc.bot_kills,
            "kills of Redis": havoc.redis_kills,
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
        limit = 60 * self._args.minutes
        havoc = asyncio.create_task(self._havoc.run(self._enough))
        seats = [asyncio.create_task(self._keep_playing(groups)) for _ in range(self._args.tables)]
        games = asyncio.create_task(asyncio.wait(seats))
        done, _ = await asyncio.wait(
            [havoc, games], timeout=limit, return_when=asyncio.FIRST_COMPLETED
        )
        for task in (havoc, *seats):
            task.cancel()
        ends = await asyncio.gather(havoc, games, *seats, return_exceptions=True)
        errors = [repr(end) for end in ends if isinstance(end, Exception)]
        return errors if done else [f"it did not end within {limit:g} s", *errors]

    def _enough(self) -> bool:
        games, kills = self._counted + self._playing, self._havoc.bot_kills
        return games >= self._args.games and kills >= self._args.kills

    async def _keep_playing(self, groups: list[Chat]) -> None:
        args = self._args
        while groups and not self._enough():
            chat = groups.pop()
            table = self._tables[chat] = Table(chat, Random(f"{args.seed}:{chat.title}"))
            self._playing += 1
            await table.play(patience=60 * args.minutes)
            self._playing -= 1
            self._counted += not table.missed


def main() -> int:
    parser = argparse.ArgumentParser("python -m benchmarks.soak", description=soak.__doc__)
    for name, default, meaning in (
        ("games", 1000, "play at least this many games in which everyone makes every move"),
        ("kills", 100, "kill the bot at least this often"),
        ("tables", 200, "games in play at once"),
        ("minutes", 20, "give up after this long"),
        ("seed", 1, "fixes the faults, the lives' lengths and the players' choices"),
    ):
        parser.add_argument(f"--{name}", type=int, default=default, help=f"{meaning} ({default})")
    args = parser.parse_args()
    if min(args.games, args.tables, args.minutes) < 1:
        parser.error("--games, --tables and --minutes must be at least 1")
    with TemporaryDirectory(prefix="onuw-soak-") as folder, RedisServer() as redis:
        found = asyncio.run(Soak(args, redis, Path(folder)).run())
    for miss in found[:_MISSES_SHOWN]:
        print(miss, file=sys.stderr)
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
