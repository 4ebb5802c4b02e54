"""Gets ready during a game's night to hear its day, away from the poll's path."""

import asyncio
from contextlib import suppress

from telegram import Bot, ChatMember
from telegram.error import TelegramError

from bot.intake.reader import warm_up
from engine.game.phase import Phase
from eventstore.concurrency.tasks import Tasks
from eventstore.service.games import Change
from eventstore.service.handle import GameHandle
from eventstore.service.service import Service


class Listening:
    def __init__(self, bot: Bot, service: Service, tasks: Tasks) -> None:
        self._bot = bot
        self._service = service
        self._tasks = tasks
        self._games: set[str] = set()
        self._warm: set[tuple[str, bool]] = set()

    def game_changed(self, game: GameHandle, change: Change) -> None:
        """A start tells of each open game too."""
        if change is Change.CLOSED:
            self._games.discard(game.id)
        elif game.phase in (Phase.NIGHT, Phase.DAY) and game.id not in self._games:
            self._games.add(game.id)
            self._tasks.start(self._prepare(game), "getting ready to hear a game")

    async def _prepare(self, game: GameHandle) -> None:
        group = await self._service.groups.get(game.record.group)
        may_be_deaf = not (game.record.private or self._bot.can_read_all_group_messages)
        if may_be_deaf and not (group.hearing_checked or group.ignores_talk):
            await self._check_hearing(game)
        alone = len(game.view().people) == 1
        if group.language and (group.language, alone) not in self._warm:
            self._warm.add((group.language, alone))
            await asyncio.to_thread(warm_up, group.language, alone=alone)

    async def _check_hearing(self, game: GameHandle) -> None:
        """Under privacy mode, Telegram shows plain messages only to a bot that is an admin."""
        groups, group = self._service.groups, game.record.group
        with suppress(TelegramError):  # The next game asks again.
            me = await self._bot.get_chat_member(await groups.chat_of(group), self._bot.id)
            tip_in = "" if me.status == ChatMember.ADMINISTRATOR else game.id
            await groups.set(group, hearing_checked=True, hearing_tip_in=tip_in)
