"""Panels in the group, as messages that one member alone sees.

An older server posts such a message to everyone. So what is sent is neutral, and secrets go only
in an edit of a message whose reply proved it private.

Nobody knows whether these calls count towards a group's allowance, and a panel that waited for it
would be useless. So they do not wait, and they are few: a panel is drawn again only after its
owner's tap, and for a new period. If Telegram objects, players are led to the private chat.
"""

import asyncio
import math
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, nullcontext
from functools import partial

from cachetools import TTLCache
from telegram import Bot
from telegram.error import RetryAfter, TelegramError

from bot.delivery import calls
from bot.delivery.failures import FATAL, classify
from bot.delivery.outbox import Outbox
from bot.delivery.replies import Address
from bot.delivery.sent_records import SentRecords
from bot.delivery.slots import own_panel, time_left
from bot.delivery.tidying import Tidier
from bot.delivery.wanted import Wanted
from bot.locales import words
from bot.runtime.loop_time import loop_time
from bot.runtime.monitor import Monitor
from bot.screens.play.panel import closed_panel
from bot.screens.roster import Roster
from bot.table.drafts import Drafts
from engine.places import Player
from eventstore.concurrency.locks import Locks
from eventstore.concurrency.tasks import Tasks
from eventstore.service.games import Change
from eventstore.service.handle import GameHandle
from eventstore.service.service import Service

_PAUSE_ON_OLD_SERVER = 6 * 3600
_PAUSE_AFTER_429 = 10 * 60
_GROUPS_THAT_PROVE_A_LIMIT = 3
_DAY = 24 * 3600
_REMEMBERED_GROUPS = 100_000


class GroupPanels:
    def __init__(
        self,
        bot: Bot,
        service: Service,
        outbox: Outbox,
        records: SentRecords,
        drafts: Drafts,
        tasks: Tasks,
        monitor: Monitor,
    ) -> None:
        self._bot = bot
        self._service = service
        self._tidier = Tidier(bot, outbox)
        self._records = records
        self._drafts = drafts
        self._tasks = tasks
        self._monitor = monitor
        self._drawn: dict[tuple[str, Player], Wanted] = {}
        self._turns = Locks()
        self._first_send = asyncio.Lock()
        self._server_keeps_secrets = False
        self._old_server_until = self._limited_until = 0.0
        self._refused_at: TTLCache[int, float] = TTLCache(_REMEMBERED_GROUPS, _DAY, timer=loop_time)
        """When each group last had a 429 for a panel."""

    async def open(self, to: Address, query: str, game: GameHandle, user: int) -> bool:
        """Whether Telegram took it, which is no promise that it was delivered."""
        player = game.record.alias_of(user)
        async with self._calling(to.chat), self._turns[game.id, player]:
            async with nullcontext() if self._server_keeps_secrets else self._first_send:
                at = await self._send(to, query, game, user) if self._may_call(to.chat) else None
            if at is None:
                return False
            if not self._in_play(game.id):
                await self._remove(at)
                return True
            panels = self._records.get(game.id).panels
            earlier, panels[player] = panels.get(player, at.id), at.id
            self._drawn.pop((game.id, player), None)
            await self._draw(game.id, player)
            await self._records.store(game.id)
            if earlier != at.id:  # Telegram uses an id again once its message has vanished.
                await self._remove(at._replace(id=earlier))
            return True
        return False

    def game_changed(self, game: GameHandle, change: Change) -> None:
        panels = self._records.get(game.id).panels
        for player in list(panels):
            drawn = self._drawn.get((game.id, player))
            if game.phase.ended:
                self._tasks.start(self._close(game, player, panels.pop(player)), "a panel")
            elif drawn is None or drawn.period != game.period:
                self.refresh(game.id, player)

    def refresh(self, game_id: str, player: Player) -> None:
        if player in self._records.get(game_id).panels:
            redraw = partial(self._redraw, game_id, player)
            self._tasks.refresh(f"panel {player} of game {game_id}", redraw)

    def are_too_many(self, chat: int) -> bool:
        """Whether Telegram has lately refused panels as too many, here or in several groups."""
        refused_at, now = self._refused_at.get(chat, -math.inf), loop_time()
        return now < max(refused_at + _PAUSE_AFTER_429, self._limited_until)

    def _may_call(self, chat: int) -> bool:
        return loop_time() >= self._old_server_until and not self.are_too_many(chat)

    async def _send(
        self, to: Address, query: str, game: GameHandle, user: int
    ) -> calls.Ephemeral | None:
        screen = closed_panel(await self._roster(game), game.view())
        sent = await calls.send_ephemeral(self._bot, to.chat, to.topic, screen, user, query)
        self._monitor.calls.labels("ok").inc()
        self._server_keeps_secrets = isinstance(sent, calls.Ephemeral)
        if isinstance(sent, calls.Ephemeral):
            return sent
        self._old_server_until = loop_time() + _PAUSE_ON_OLD_SERVER
        self._tidier.delete(to.chat, sent)
        return None

    async def _redraw(self, game_id: str, player: Player) -> None:
        async with self._turns[game_id, player]:
            await self._draw(game_id, player)

    async def _draw(self, game_id: str, player: Player) -> None:
        game, number = self._in_play(game_id), self._records.get(game_id).panels.get(player)
        if not game or number is None:
            return
        at, time = await self._address(game, player, number), time_left(self._service, game)
        screen = own_panel(await self._roster(game), game, player, self._drafts, time)
        wanted = Wanted(at.chat, game.period, screen, time)
        if self._may_call(at.chat) and _differs(wanted, self._drawn.get((game_id, player))):
            self._drawn[game_id, player] = wanted  # If it has vanished, this is not tried again.
            async with self._calling(at.chat):
                await calls.edit_ephemeral(self._bot, at, screen)
                self._monitor.calls.labels("ok").inc()

    async def _close(self, game: GameHandle, player: Player, number: int) -> None:
        async with self._turns[game.id, player]:
            self._drawn.pop((game.id, player), None)
            await self._remove(await self._address(game, player, number))

    async def _remove(self, at: calls.Ephemeral) -> None:
        async with self._calling(at.chat):
            await calls.delete_ephemeral(self._bot, at)

    async def _address(self, game: GameHandle, player: Player, number: int) -> calls.Ephemeral:
        chat = await self._service.groups.chat_of(game.record.group)
        return calls.Ephemeral(chat, game.record.members[player].user or 0, number)

    async def _roster(self, game: GameHandle) -> Roster:
        group = await self._service.groups.get(game.record.group)
        return Roster(words(group.language), game.record)

    def _in_play(self, game_id: str) -> GameHandle | None:
        game = self._service.games.get(game_id)
        return game if game and not game.phase.ended else None

    @asynccontextmanager
    async def _calling(self, chat: int) -> AsyncIterator[None]:
        """A panel is an extra, so a call that fails is not made again."""
        try:
            yield
        except FATAL:
            raise
        except TelegramError as error:
            self._monitor.calls.labels(classify(error)).inc()
            if isinstance(error, RetryAfter):
                self._note_refusal(chat)

    def _note_refusal(self, chat: int) -> None:
        self._refused_at[chat] = loop_time()
        if len(self._refused_at) >= _GROUPS_THAT_PROVE_A_LIMIT:
            self._limited_until = loop_time() + _DAY
            self._monitor.warn(
                "Telegram limits panels in groups, so for a day they open in private"
            )


def _differs(wanted: Wanted, drawn: Wanted | None) -> bool:
    if drawn is None or drawn.time is None or drawn.digest != wanted.digest:
        return True
    return wanted.corrects_countdown(drawn.time.ends_at)
