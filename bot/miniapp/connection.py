"""One page's WebSocket: tables out, and actions in."""

import asyncio
import json
from contextlib import suppress
from functools import partial

from aiohttp import WSMsgType, web
from telegram.error import NetworkError, RetryAfter

from bot.locales import closest_language, words
from bot.miniapp.messages import AfterHello, Hello, Ping, read
from bot.miniapp.refusals import TurnedAway
from bot.miniapp.rendering.parts import Json
from bot.miniapp.tables import Tables, Viewer
from bot.screens.markup import as_plain

HELLO_SECONDS = 10
STALL_SECONDS = 10
TELEGRAM_IS_DOWN = (NetworkError, RetryAfter)

_ENDS = (WSMsgType.CLOSE, WSMsgType.CLOSING, WSMsgType.CLOSED, WSMsgType.ERROR)

as_text = partial(json.dumps, ensure_ascii=False, separators=(",", ":"))


def refusal_json(refusal: TurnedAway, language: str | None) -> Json:
    say, why = words(closest_language(language)), refusal.why
    return {"why": why.name.lower(), "text": say(why.words), "detail": refusal.detail}


class Connection:
    """A table is drawn only when the socket can take it, so a slow reader just skips some."""

    def __init__(self, tables: Tables, socket: web.WebSocketResponse, language: str) -> None:
        self._tables = tables
        self._socket = socket
        self._language = language
        self._drawing = asyncio.Lock()
        self._shown = 0

    async def run(self) -> None:
        """Whatever ends it, the page connects again unless it was told why not."""
        with suppress(TimeoutError, ConnectionError, *TELEGRAM_IS_DOWN):
            try:
                await self._serve(await self._greet())
            except TurnedAway as refusal:
                await self._send({"type": "closed"} | refusal_json(refusal, self._language))

    async def _greet(self) -> Viewer:
        async with asyncio.timeout(HELLO_SECONDS):
            message = await self._socket.receive()
        if message.type in _ENDS:
            raise ConnectionError
        hello = read(message, Hello)
        launch = self._tables.launch(hello.launch)
        self._language = launch.user.language_code or self._language
        return await self._tables.admit(launch, hello.game)

    async def _serve(self, viewer: Viewer) -> None:
        self._tables.follow(viewer)
        both = [asyncio.create_task(work) for work in (self._show(viewer), self._listen(viewer))]
        try:
            done, _ = await asyncio.wait(both, return_when=asyncio.FIRST_COMPLETED)
            await asyncio.gather(*done)
        finally:
            for task in both:
                task.cancel()
            self._tables.forget(viewer)

    async def _show(self, viewer: Viewer) -> None:
        while True:
            await viewer.stale.wait()
            await self._catch_up(viewer)

    async def _listen(self, viewer: Viewer) -> None:
        while (message := await self._socket.receive()).type not in _ENDS:
            sent = read(message, AfterHello).root
            if isinstance(sent, Ping):
                await self._send({"type": "pong"})
                continue
            answer = await self._tables.act(viewer, sent)
            await self._catch_up(viewer)
            told = {"text": as_plain(answer.text), "refused": answer.refused, "stays": answer.stays}
            await self._send({"type": "answer", "id": sent.id} | told)

    async def _catch_up(self, viewer: Viewer) -> None:
        async with self._drawing:
            if not viewer.stale.is_set():
                return
            viewer.stale.clear()
            table = await self._tables.draw(viewer)
            shown, self._shown = self._shown, hash(as_text(table))
            if shown != self._shown:
                await self._send({"type": "table", "now": self._tables.now()} | table)

    async def _send(self, message: Json) -> None:
        async with asyncio.timeout(STALL_SECONDS):
            await self._socket.send_str(as_text(message))
