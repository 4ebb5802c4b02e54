"""Keeps one open page up to date, over a WebSocket."""

import asyncio
from contextlib import suppress

from aiohttp import web

from bot.emulator import Message
from bot.playground.room import Room, shown


class Feed:
    """A page that reads slowly gets each message as it is by then, so nothing piles up."""

    def __init__(self, room: Room) -> None:
        self._room = room
        self._unsent: dict[Message, None] = {}
        self._changed = asyncio.Event()

    def wake(self) -> None:
        self._changed.set()

    async def run(self, socket: web.WebSocketResponse) -> None:
        """Until the page goes away."""
        self._unsent = dict.fromkeys(self._room.recent_messages())
        unsubscribe = self._room.telegram.subscribe(self._note)
        sending = asyncio.create_task(self._send(socket))
        try:
            await socket.receive()
        finally:
            unsubscribe()
            sending.cancel()

    def _note(self, message: Message) -> None:
        self._unsent[message] = None
        self.wake()

    async def _send(self, socket: web.WebSocketResponse) -> None:
        with suppress(ConnectionError):
            while True:
                self._changed.clear()
                messages, self._unsent = list(map(shown, self._unsent)), {}
                await socket.send_json({"room": self._room.to_json(), "messages": messages})
                await self._changed.wait()
