"""Runs the bot as its own process, and keeps killing it and its Redis."""

import asyncio
import os
import sys
from collections.abc import Callable
from pathlib import Path
from random import Random

from benchmarks.soak.players import DAY_SECONDS, NIGHT_SECONDS, VOTE_SECONDS
from bot.emulator import Emulator, Fault
from tests.redis_server import RedisServer

FAILING_SHARE = 0.105
BOT_KILLS_PER_REDIS_KILL = 10
_LONGEST_LIFE = 3
_KILLED_WHILE_STARTING = 0.1
_PATIENCE = 90


def inject_faults(telegram: Emulator, seed: int) -> list[Fault]:
    """Five kinds of failure, which together strike a tenth of all calls."""
    each = 1 - (1 - FAILING_SHARE) ** (1 / 5)
    faults = [
        Fault("error", status=500, probability=each, seed=5 * seed),
        Fault("error", status=429, probability=each, seed=5 * seed + 1),
        Fault("hang", seconds=2, probability=each, seed=5 * seed + 2),
        Fault("lost_reply", probability=each, seed=5 * seed + 3),
        Fault("malformed", probability=each, seed=5 * seed + 4),
    ]
    return [telegram.inject(fault) for fault in faults]


class Havoc:
    def __init__(self, telegram: Emulator, redis: RedisServer, folder: Path, seed: int) -> None:
        self.bot_kills = 0
        self.redis_kills = 0
        self.output = folder / "bot.log"
        self._telegram = telegram
        self._redis = redis
        self._folder = folder
        self._chance = Random(seed)

    async def run(self, enough: Callable[[], bool]) -> None:
        """Kills until `enough`, then lets the bot be. Raises if it exits, or never recovers."""
        while True:
            bot = await self._start_bot()
            try:
                await (bot.wait() if enough() else self._let_live())
                if bot.returncode is not None:
                    raise RuntimeError(f"the bot exited by itself, with status {bot.returncode}")
            finally:
                if bot.returncode is None:
                    bot.kill()
                await bot.wait()
            self.bot_kills += 1

    async def _let_live(self) -> None:
        redis_is_due = self.bot_kills % BOT_KILLS_PER_REDIS_KILL == 1
        if not redis_is_due and self._chance.random() < _KILLED_WHILE_STARTING:
            await self._next("getMe")
            await asyncio.sleep(self._chance.uniform(0, 0.3))
            return
        await self._next("getUpdates")
        await asyncio.sleep(self._chance.uniform(0, _LONGEST_LIFE))
        if redis_is_due:
            self._redis.kill()
            self.redis_kills += 1
            await asyncio.sleep(self._chance.uniform(0.5, 1.5))
            await asyncio.to_thread(self._redis.start)
            # The same process has to find its way back.
            await self._next("sendMessage")
            await asyncio.sleep(self._chance.uniform(0, _LONGEST_LIFE))

    async def _next(self, method: str) -> None:
        counts = self._telegram.call_counts
        before = counts[method]
        async with asyncio.timeout(_PATIENCE):
            while counts[method] == before:  # noqa: ASYNC110 - a wake-up for each call costs more
                await asyncio.sleep(0.02)

    async def _start_bot(self) -> asyncio.subprocess.Process:
        settings = {
            "PATH": os.environ.get("PATH", ""),
            "PYTHONPATH": str(Path(__file__).parents[2]),
            "TELEGRAM_BOT_TOKEN": self._telegram.token,
            "ONUW_API_URL": self._telegram.url,
            "REDIS_URL": self._redis.url,
            "ONUW_SEND_RATE": "0",
            "ONUW_LOG_LEVEL": "warning",
            "ONUW_NIGHT_SECONDS": str(NIGHT_SECONDS),
            "ONUW_DAY_SECONDS": str(DAY_SECONDS),
            "ONUW_VOTE_SECONDS": str(VOTE_SECONDS),
        }
        with self.output.open("ab") as log:
            return await asyncio.create_subprocess_exec(
                *(sys.executable, "-m", "bot", "run"),
                cwd=self._folder,
                env=settings,
                stdout=log,
                stderr=log,
            )
