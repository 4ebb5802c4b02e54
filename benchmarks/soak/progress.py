"""How far the games have come. Trouble goes by this, so a slow machine only takes longer."""

import asyncio

from benchmarks.soak.players import Table
from bot.emulator import Chat, Message


class Progress:
    def __init__(self) -> None:
        self.steps = 0
        self.playing: dict[Chat, Table] = {}
        self._stepped = asyncio.Event()

    def notice(self, message: Message) -> None:
        if (table := self.playing.get(message.chat)) and (steps := table.notice(message)):
            self.steps += steps
            self._stepped.set()

    async def further(self, steps: float) -> None:
        """Returns after more than so many steps."""
        goal = self.steps + steps
        while self.steps <= goal:
            self._stepped.clear()
            await self._stepped.wait()
