"""Tells those who asked for it that a lobby has opened. A wish stands until it is met."""

from functools import partial

from telegram import Bot

from bot.delivery import calls
from bot.delivery.failures import Failure
from bot.delivery.outbox import Job, Outbox
from bot.delivery.pace import Urgency
from bot.locales import words
from bot.runtime.tasks import Tasks
from bot.screens.markup import isolated
from bot.screens.screen import Screen
from engine.game.events import Events, Opened
from engine.game.state import Phase
from eventstore.log.projector import Game
from eventstore.service.service import Service


class Notifier:
    def __init__(self, bot: Bot, service: Service, outbox: Outbox, tasks: Tasks) -> None:
        self._bot = bot
        self._service = service
        self._outbox = outbox
        self._tasks = tasks

    def game_changed(self, game: Game, events: Events) -> None:
        if game.state.phase is Phase.LOBBY and (not events or isinstance(events[0], Opened)):
            self._tasks.start(self._announce(game), f"notices of game {game.record.id}")

    async def _announce(self, game: Game) -> None:
        record = game.record
        for user, since in (await self._service.groups.get(record.group)).watchers.items():
            if since <= record.opened_at and record.alias_of(user) != game.state.lobby.owner:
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
        await self._service.stop_watching(group_id, user)
        return True

    async def _blocked(self, user: int, failure: Failure) -> None:
        if failure is Failure.UNREACHABLE:
            await self._service.people.set(user, reachable=False)
