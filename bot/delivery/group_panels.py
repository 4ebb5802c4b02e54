"""Panels in the group, as messages that one member alone sees.

An older server posts such a message to everyone. So what is sent is neutral, and secrets go only
in an edit of a message whose reply proved it private. These calls bypass the chat's queue, where
a slow or refused one would hold up a phase.
"""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, nullcontext
from dataclasses import dataclass
from functools import partial

from cachetools import TTLCache
from telegram import Bot
from telegram.error import RetryAfter, TelegramError

from bot.delivery import calls
from bot.delivery.drafts import Drafts
from bot.delivery.failures import FATAL, classify
from bot.delivery.outbox import Outbox
from bot.delivery.replies import Address
from bot.delivery.slots import time_left
from bot.delivery.tidying import Tidier
from bot.delivery.wanted import Wanted
from bot.locales import Words
from bot.runtime.loop_time import loop_time
from bot.runtime.monitor import Monitor
from bot.screens.play.panel import closed_panel, panel
from bot.screens.roster import Roster
from engine.places import Player
from eventstore.concurrency.locks import Locks
from eventstore.concurrency.tasks import Tasks
from eventstore.service.games import Change
from eventstore.service.handle import GameHandle
from eventstore.service.service import Service

_LONGEST_WAIT = 10
"""Telegram takes the send only within 15 seconds of the tap."""
_PAUSE_ON_OLD_SERVER = 6 * 3600
_PAUSE_AFTER_429 = 10 * 60


@dataclass
class _Panel:
    at: calls.Ephemeral
    game: str
    say: Words
    drawn: Wanted | None = None


class GroupPanels:
    def __init__(
        self,
        bot: Bot,
        service: Service,
        outbox: Outbox,
        drafts: Drafts,
        tasks: Tasks,
        monitor: Monitor,
    ) -> None:
        self._bot = bot
        self._service = service
        self._outbox = outbox
        self._drafts = drafts
        self._tasks = tasks
        self._monitor = monitor
        self._panels: dict[str, dict[Player, _Panel]] = {}
        self._turns = Locks()
        self._first_send = asyncio.Lock()
        self._server_keeps_secrets = False
        self._old_server_until = 0.0
        self._too_fast: TTLCache[int, None] = TTLCache(100_000, _PAUSE_AFTER_429, timer=loop_time)

    def are_offered(self, chat: int) -> bool:
        return chat < 0 and chat not in self._too_fast and loop_time() >= self._old_server_until

    async def open(self, to: Address, query: str, roster: Roster, user: int) -> bool:
        """Whether Telegram took it, which is no promise that it was delivered."""
        async with self._calling(to.chat), asyncio.timeout(_LONGEST_WAIT) as patience:
            async with self._turns[to.chat]:
                async with nullcontext() if self._server_keeps_secrets else self._first_send:
                    game = self._in_play(roster.game)
                    if not (game and self.are_offered(to.chat)):
                        return False
                    await self._outbox.spare_call(to.chat)
                    patience.reschedule(None)
                    at = await self._send(to, query, roster, game, user)
                if at is None:
                    return False
                player, opened = game.record.alias_of(user), _Panel(at, game.id, roster.say)
                panels = self._panels.setdefault(game.id, {})
                earlier, panels[player] = panels.get(player), opened
                await self._draw(player, opened)
            # Telegram uses an id again once its message has vanished.
            if earlier and earlier.at != at:
                self._tasks.start(self._remove(earlier.at), "a panel")
            return True
        return False

    def game_changed(self, game: GameHandle, change: Change) -> None:
        for player in self._panels.get(game.id, ()):
            self.refresh(game.id, player)

    def refresh(self, game_id: str, player: Player) -> None:
        if player in self._panels.get(game_id, ()):
            follow = partial(self._follow, game_id, player)
            self._tasks.refresh(f"panel {player} of game {game_id}", follow)

    async def _send(
        self, to: Address, query: str, roster: Roster, game: GameHandle, user: int
    ) -> calls.Ephemeral | None:
        screen = closed_panel(roster, game.view())
        sent = await calls.send_ephemeral(self._bot, to.chat, to.topic, screen, user, query)
        self._monitor.calls.labels("ok").inc()
        self._server_keeps_secrets = isinstance(sent, calls.Ephemeral)
        if isinstance(sent, calls.Ephemeral):
            return sent
        self._old_server_until = loop_time() + _PAUSE_ON_OLD_SERVER
        Tidier(self._bot, self._outbox).delete(to.chat, sent)
        return None

    async def _follow(self, game_id: str, player: Player) -> None:
        if not (shown := self._panels.get(game_id, {}).get(player)):
            return
        if self._in_play(game_id):
            async with self._calling(shown.at.chat), self._turns[shown.at.chat]:
                if self._panels.get(game_id, {}).get(player) is shown:
                    await self._draw(player, shown)
        else:
            self._forget(game_id, player)
            await self._remove(shown.at)

    async def _draw(self, player: Player, shown: _Panel) -> None:
        if not self._changed(player, shown) or shown.at.chat in self._too_fast:
            return
        await self._outbox.spare_call(shown.at.chat)
        if wanted := self._changed(player, shown):
            shown.drawn = wanted  # If it has vanished, the same edit is not tried again.
            await calls.edit_ephemeral(self._bot, shown.at, wanted.screen)
            self._monitor.calls.labels("ok").inc()

    def _changed(self, player: Player, shown: _Panel) -> Wanted | None:
        if not (game := self._in_play(shown.game)):
            return None
        time, picks = time_left(self._service, game), self._drafts.picks(game.id, player)
        roster = Roster(shown.say, game.record)
        seen, remark = game.view(player), self._drafts.remark(game.id, player)
        screen = panel(roster, seen, None, shown=True, time=time, picks=picks, remark=remark)
        wanted, drawn = Wanted(shown.at.chat, game.period, screen, time), shown.drawn
        if drawn and drawn.time and drawn.digest == wanted.digest:
            return wanted if wanted.corrects_countdown(drawn.time.ends_at) else None
        return wanted

    async def _remove(self, at: calls.Ephemeral) -> None:
        async with self._calling(at.chat):
            await self._outbox.spare_call(at.chat)
            in_use = (each.at for panels in self._panels.values() for each in panels.values())
            if at not in in_use:
                await calls.delete_ephemeral(self._bot, at)

    def _forget(self, game_id: str, player: Player) -> None:
        del self._panels[game_id][player]
        if not self._panels[game_id]:
            del self._panels[game_id]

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
        except TimeoutError:
            pass  # The chat had no call to spare.
        except TelegramError as error:
            self._monitor.calls.labels(classify(error)).inc()
            if isinstance(error, RetryAfter):
                self._too_fast[chat] = None
