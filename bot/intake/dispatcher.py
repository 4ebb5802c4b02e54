"""Hands each update to its handler: one table's in order, and tables side by side."""

import asyncio
import logging
from collections.abc import Sequence
from contextlib import nullcontext
from typing import Any
from weakref import WeakValueDictionary

from pydantic import ValidationError

from bot.delivery.failures import FATAL, will_pass
from bot.delivery.retries import retry
from bot.intake import handlers
from bot.intake.flood import FloodGate
from bot.intake.incoming import Incoming, read_update
from bot.intake.request import Deferred, Dependencies, Refused, Request
from bot.intake.routing import route
from bot.intake.typed import UnknownWord
from bot.locales import N_, closest_language, words
from bot.runtime.monitor import Monitor
from bot.screens.markup import isolated
from bot.screens.screen import Screen
from eventstore.concurrency.locks import Locks
from eventstore.concurrency.tasks import Tasks
from eventstore.service.erasure import BeingErased
from eventstore.stores.port import Put, Receipt, RecordKind

_BACKGROUND_ATTEMPTS = 5
# Buttons that change nothing in any state of any game, so a repeat needs no receipt to stop it.
_LOOK_UPS = frozenset({"hand", "story", "step"})
_OPENINGS = frozenset({"onww", "new", "again"})
_SLOW_DOWN = N_("Too many taps. Wait a few seconds.")

_Table = tuple[int, int | None]

log = logging.getLogger(__name__)


class Dispatcher:
    def __init__(self, deps: Dependencies, tasks: Tasks, monitor: Monitor) -> None:
        self._deps = deps
        self._service = deps.service
        self._store = deps.service.store
        self._tasks = tasks
        self._monitor = monitor
        self._flood = FloodGate()
        self._locks = Locks()
        self._deferred_for: WeakValueDictionary[int | None, asyncio.Lock] = WeakValueDictionary()

    async def resume_deferred(self) -> None:
        async for key, waiting in self._store.scan(RecordKind.WAITING):
            try:
                incoming = Incoming.model_validate_json(waiting)
            except ValidationError:
                log.error("a stored update is damaged, and is set aside")
                continue
            if any(await self._store.receipts([key])):  # Its command reached a log.
                await self._store.commit([Put(RecordKind.WAITING, key, None)])
            else:
                self._finish_later(incoming)

    async def handle(self, updates: Sequence[dict[str, Any]]) -> None:
        """Returns once all that these updates change is durable. It never waits for Telegram."""
        with self._monitor.batches.time():
            batch = {incoming.receipt: incoming for raw in updates if (incoming := self._read(raw))}
            if not batch:
                return
            receipts = dict(zip(batch, await self._store.receipts(list(batch)), strict=True))
            tables: dict[_Table, list[Incoming]] = {}
            for incoming in batch.values():
                if incoming.verb == "moved" and incoming.kind == "event":
                    # First, so that the old chat and the new one are one table for the rest.
                    await self._handle_table(await self._table(incoming), [incoming], receipts)
            for incoming in batch.values():
                if incoming.verb != "moved" or incoming.kind != "event":
                    tables.setdefault(await self._table(incoming), []).append(incoming)
            await asyncio.gather(*(self._handle_table(*each, receipts) for each in tables.items()))

    async def _table(self, incoming: Incoming) -> _Table:
        try:
            return await self._service.groups.in_chat(incoming.chat), incoming.topic
        except ValidationError:  # It fails again in its turn, and takes no other update with it.
            return incoming.chat, incoming.topic

    def _read(self, raw: dict[str, Any]) -> Incoming | None:
        try:
            return read_update(raw, self._deps.bot.username)
        except Exception:
            log.exception("an update cannot be read, and is set aside")
            self._monitor.updates.labels("failed").inc()
            return None

    async def _handle_table(
        self, table: _Table, queue: list[Incoming], receipts: dict[str, bytes | None]
    ) -> None:
        async with self._locks[table]:
            for incoming in queue:
                try:
                    outcome = await self._handle(incoming, receipts[incoming.receipt])
                except FATAL:
                    raise
                except Exception:
                    log.exception("an update failed, and is set aside")
                    outcome = "failed"
                self._monitor.updates.labels(outcome).inc()

    async def _handle(self, incoming: Incoming, receipt: bytes | None) -> str:
        request = await self._request(incoming, in_background=False)
        handler = await route(request)
        if handler is None:
            return "ignored"
        if receipt is not None:
            await self._answer_again(request, receipt)
            return "repeated"
        if incoming.kind != "event" and not self._flood.admits(incoming.user or incoming.chat):
            if incoming.query:
                request.answer(request.say(_SLOW_DOWN))
            return "flood"
        try:
            if incoming.verb in _OPENINGS and incoming.user in self._deferred_for:
                request.defer()  # An admin's stop, just before it, is still being checked.
            outcome = await self._run(handler, request)
        except Deferred:
            waiting = Put(RecordKind.WAITING, incoming.receipt, incoming.model_dump_json().encode())
            await self._store.commit([waiting, Receipt(incoming.receipt, b"")])
            self._finish_later(incoming)
            return "deferred"
        if not request.receipted and incoming.verb not in _LOOK_UPS:
            await self._store.commit([Receipt(incoming.receipt, b"")])
        return outcome

    def _finish_later(self, incoming: Incoming) -> None:
        """In the background, after any that the same person sent before it."""
        turn = self._deferred_for.setdefault(incoming.user, asyncio.Lock())
        self._tasks.start(self._finish(incoming, turn), "an update")

    async def _finish(self, incoming: Incoming, turn: asyncio.Lock) -> None:
        async with turn:
            request = await self._request(incoming, in_background=True)
            if handler := await route(request):
                # Only an opening needs its table to itself, and it calls nothing slow.
                opens = incoming.verb in _OPENINGS
                async with self._locks[await self._table(incoming)] if opens else nullcontext():
                    await self._run(_patiently(handler), request)
            if incoming.verb == "forgetme":
                await self._service.erasure.delete_last_trace(RecordKind.WAITING, incoming.receipt)
            else:
                await self._store.commit([Put(RecordKind.WAITING, incoming.receipt, None)])

    async def _run(self, handler: handlers.Handler, request: Request) -> str:
        outcome = "handled"
        try:
            await handler(request)
        except Refused as refused:
            request.refuse(refused.screen)
        except BeingErased:
            request.refuse(Screen(request.say(_SLOW_DOWN)))
        except UnknownWord as unknown:
            text = request.say(
                "I do not know “{word}”. Check the spelling, or use the buttons.",
                word=isolated(unknown.word),
            )
            request.refuse(Screen(text))
        except (Deferred, *FATAL):
            raise
        except Exception:
            game = request.games.get(request.incoming.game) or request.game_here()
            log.exception("an update of %s failed", game.record.named if game else "no game")
            request.refuse(Screen(request.say("Something went wrong on my side. Try again.")))
            outcome = "failed"
        if request.incoming.query and not request.answered:
            request.answer("", stays=False)
        return outcome

    async def _answer_again(self, request: Request, receipt: bytes) -> None:
        if receipt and (outcome := await request.games.recall(receipt)):
            await request.speak_like(outcome.game)
            request.acknowledge(outcome)
        elif request.incoming.query:
            request.answer("", stays=False)

    async def _request(self, incoming: Incoming, *, in_background: bool) -> Request:
        group = speaks_like = await self._service.groups.in_chat(incoming.chat)
        if incoming.private:
            speaks_like = (await self._service.people.get(incoming.chat)).group or group
        language = (await self._service.groups.get(speaks_like)).language
        say = words(language or closest_language(incoming.language))
        return Request(self._deps, incoming, group, say, in_background=in_background)


def _patiently(handler: handlers.Handler) -> handlers.Handler:
    """Tries again while Telegram fails. A deferred handler calls it before changing anything."""

    async def retrying(request: Request) -> None:
        await retry(lambda: handler(request), attempts=_BACKGROUND_ATTEMPTS, when=will_pass)

    return retrying
