"""What the bot holds in memory about daily puzzles. A restart may lose all of it."""

import asyncio

from cachetools import LRUCache, TTLCache

from bot.runtime.loop_time import loop_time
from bot.runtime.workers import Workers
from engine.places import Places
from engine.puzzle.daily import Puzzle, puzzle_of
from eventstore.puzzles.records import DAYS_OPEN

_PICK_SECONDS = 24 * 3600
_MOST_PICKS = 20_000


class PuzzleMemory:
    def __init__(self) -> None:
        self.picks: TTLCache[tuple[int, int], Places] = TTLCache(
            _MOST_PICKS, _PICK_SECONDS, timer=loop_time
        )
        """By person and day: whom they have tapped, and not yet given as their answer."""
        self.made: LRUCache[int, Puzzle] = LRUCache(2 * DAYS_OPEN)
        self._making = asyncio.Lock()

    async def make(self, day: int, workers: Workers) -> None:
        """All who ask meanwhile wait for the same one."""
        async with self._making:
            if day not in self.made:
                self.made[day] = await workers.run("stories", puzzle_of, day)
