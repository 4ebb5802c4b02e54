"""Keeps each game's messages as its screens say they should be. Recovery is this same code."""

import asyncio
import logging
from functools import partial

from pydantic import ValidationError
from telegram import Bot

from bot.delivery import calls
from bot.delivery.failures import FATAL, Failure
from bot.delivery.outbox import Job, Outbox
from bot.delivery.pace import Urgency
from bot.delivery.slots import MAIN, Posted, Sent, Wanted, wanted_slots
from engine.places import Player
from engine.settings import SECOND
from eventstore.concurrency.tasks import Tasks
from eventstore.service.games import Change
from eventstore.service.handle import GameHandle
from eventstore.service.service import Service
from eventstore.stores.port import Put, RecordKind

# A start draws every open game. Taps must not queue behind that, nor memory hold it all at once.
_DRAWN_AT_ONCE = 4

log = logging.getLogger(__name__)


class Presenter:
    def __init__(self, bot: Bot, service: Service, outbox: Outbox, tasks: Tasks) -> None:
        self._bot = bot
        self._service = service
        self._games = service.games
        self._outbox = outbox
        self._tasks = tasks
        self._drawing = asyncio.Semaphore(_DRAWN_AT_ONCE)
        self._sent: dict[str, Sent] = {}
        self._queued: dict[str, set[tuple[int, str]]] = {}

    async def recall_sent(self) -> None:
        async for game_id, record in self._service.store.scan(RecordKind.SENT):
            try:
                self._sent[game_id] = Sent.model_validate_json(record)
            except ValidationError:
                log.warning("game %s: the record of its messages is damaged", game_id)

    def game_changed(self, game: GameHandle, change: Change) -> None:
        if change is Change.CLOSED:
            self._queue(game.id, {})
            self._sent.pop(game.id, None)
        else:
            self.refresh(game.id)

    def refresh(self, game_id: str) -> None:
        self._tasks.refresh(
            f"messages of {self._games.named(game_id)}", partial(self._reconcile, game_id)
        )

    async def follow(self, old_chat: int, new_chat: int) -> None:
        """A group has become a supergroup."""
        await self._service.groups.move(old_chat, new_chat)
        for game in self._games.in_group(old_chat):
            self.refresh(game.id)

    def post_again(self, game: GameHandle, slot: str = MAIN) -> None:
        sent = self._sent_for(game.id)
        if posted := sent.slots.get(slot):
            posted.buried = True
            if game.ends_at:
                left = max(game.ends_at - self._service.clock.now(), SECOND)
                sent.elapsed = {posted.edition: game.view().time_left - left}
        self.refresh(game.id)

    def turn_editor_to(self, game_id: str, page: str) -> None:
        self._sent_for(game_id).editor_page = page
        self.refresh(game_id)

    def show_panel(self, game: GameHandle, player: Player) -> None:
        self._sent_for(game.id).shown[player] = game.period
        self.refresh(game.id)

    def _sent_for(self, game_id: str) -> Sent:
        return self._sent.setdefault(game_id, Sent())

    async def _reconcile(self, game_id: str) -> None:
        game = self._games.get(game_id)
        if game is None:
            return
        sent = self._sent_for(game_id)
        main = sent.slots.get(MAIN)
        period_is_up = main is not None and main.edition.partition(".")[0] == game.period
        try:
            if period_is_up and game.awaits_delivery:
                await self._service.progress.delivered(game_id, game.period)
                return
            async with self._drawing:
                wanted = await wanted_slots(self._service, game, sent)
        except FATAL:
            raise
        except Exception:
            self._games.set_aside(game_id, "its messages cannot be made")
            raise
        if self._games.get(game_id):
            self._queue(game_id, wanted)

    def _queue(self, game_id: str, slots: dict[str, Wanted]) -> None:
        sent, queued = self._sent_for(game_id), set()
        for slot, wanted in slots.items():
            if (urgency := _urgency(slot, wanted, sent.slots.get(slot))) is not None:
                call = partial(self._deliver, game_id, slot, wanted)
                give_up = partial(self._give_up, game_id, slot, wanted)
                job = Job(urgency, call, give_up, outlasts_outages=True)
                self._outbox.put(wanted.chat, (game_id, slot), job)
                queued.add((wanted.chat, slot))
        for chat, slot in self._queued.pop(game_id, set()) - queued:
            self._outbox.withdraw(chat, (game_id, slot))
        if queued:
            self._queued[game_id] = queued

    async def _deliver(self, game_id: str, slot: str, wanted: Wanted, chat: int) -> bool:
        if chat > 0 and not (await self._service.people.get(chat)).reachable:
            return False  # Queued while the call that found this out was under way.
        game = self._games.get(game_id)
        if game is None:
            return False
        sent = self._sent_for(game_id)
        posted = sent.slots.get(slot)
        outdated = wanted.edition.partition(".")[0] != game.period or chat != wanted.chat
        if outdated or _urgency(slot, wanted, posted) is None:
            self.refresh(game_id)
            return False
        if posted and _is_editable(posted, wanted):
            if await calls.edit(self._bot, chat, posted.message, wanted.screen):
                posted.digest = wanted.digest
            else:
                del sent.slots[slot]
                if sent.shown.pop(slot, None):  # A new panel notifies, so it must be neutral.
                    self._outbox.withdraw(chat, (game_id, slot))
        else:
            topic = game.record.topic if chat < 0 else None
            sent.slots[slot] = _posted(
                wanted, await calls.send(self._bot, chat, topic, wanted.screen)
            )
        if self._games.get(game_id):
            await self._service.store.commit(
                [Put(RecordKind.SENT, game_id, sent.model_dump_json().encode())]
            )
            self.refresh(game_id)
        return True

    async def _give_up(self, game_id: str, slot: str, wanted: Wanted, failure: Failure) -> None:
        game = self._games.get(game_id)
        if game is None:
            return
        sent = self._sent_for(game_id)
        if wanted.chat > 0 and failure is Failure.UNREACHABLE:
            await self._service.people.set(wanted.chat, reachable=False)
        elif slot == MAIN and failure is not Failure.GARBLED and not game.phase.ended:
            log.warning("%s is stopped: its chat takes no message (%s)", game.record.named, failure)
            await self._service.progress.abandon(game_id)
        else:
            # Count it as sent. After garbled replies it may well be, and the game must go on.
            earlier = sent.slots.get(slot)
            sent.slots[slot] = _posted(wanted, earlier.message if earlier else 0)
        self.refresh(game_id)


def _posted(wanted: Wanted, message: int) -> Posted:
    return Posted(
        chat=wanted.chat if wanted.chat < 0 else None,
        edition=wanted.edition,
        message=message,
        digest=wanted.digest,
    )


def _is_current(posted: Posted, wanted: Wanted) -> bool:
    return posted.edition == wanted.edition and posted.chat in (wanted.chat, None)


def _is_editable(posted: Posted, wanted: Wanted) -> bool:
    return _is_current(posted, wanted) and not posted.buried


def _urgency(slot: str, wanted: Wanted, posted: Posted | None) -> Urgency | None:
    """None if the message is as it should be."""
    if posted is None or not _is_current(posted, wanted):
        return Urgency.PHASE if slot == MAIN else Urgency.CONTROL
    if posted.buried:
        return Urgency.REPLY
    if posted.digest == wanted.digest:
        return None
    return Urgency.TALLY if slot == MAIN else Urgency.CONTROL
