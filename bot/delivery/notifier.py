"""Tells those who asked for it that a lobby has opened. A wish stands until it is met."""

from functools import partial

from telegram import Bot

from bot.delivery import calls
from bot.delivery.failures import Failure
from bot.delivery.outbox import Job, Outbox
from bot.delivery.pace import Urgency
from bot.locales import words
from bot.screens.markup import isolated
from bot.screens.screen import Screen
from engine.game.phase import Phase
from eventstore.concurrency.tasks import Tasks
from eventstore.service.games import Change
from eventstore.service.handle import GameHandle
from eventstore.service.service import Service


class Notifier:
    def __init__(self, bot: Bot, service: Service, outbox: Outbox, tasks: Tasks) -> None:
        self._bot = bot
        self._service = service
        self._outbox = outbox
        self._tasks = tasks

    def game_changed(self, game: GameHandle, change: Change) -> None:
        if game.phase is Phase.LOBBY and change in (Change.OPENED, Change.LOADED):
            self._tasks.start(self._announce(game), f"notices of {game.record.named}")

    async def _announce(self, game: GameHandle) -> None:
        record = game.record
        for user, since in (await self._service.groups.get(record.group)).watchers.items():
            if since <= record.opened_at and record.alias_of(user) != game.view().host:
                call, give_up = partial(self._tell, record.group), partial(self._blocked, user)
                job = Job(Urgency.REPLY, call, give_up, outlasts_outages=True)
                self._outbox.put(user, ("notice", record.group), job)

    async def _tell(self, group_id: int, user: int) -> bool:
        group = await self._service.groups.get(group_id)
        if user not in group.watchers:
            return False
        say = words(group.language)
        text = say("A game is open in {group}. Go there and tap Join!", group=isolated(group.title))
        await calls.send(self._bot, user, None, Screen("🐺 " + text))
        await self._service.groups.stop_watching(group_id, user)
        return True

    async def _blocked(self, user: int, failure: Failure) -> None:
        if failure is Failure.UNREACHABLE:
            await self._service.people.set(user, reachable=False)
