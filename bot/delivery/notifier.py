"""Tells those who asked for it that a lobby has a seat for them. A wish stands until it is met."""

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
        if game.phase is Phase.LOBBY and change is not Change.CLOSED:
            self._tasks.refresh(f"notices of game {game.id}", partial(self._announce, game.id))

    async def _announce(self, game_id: str) -> None:
        if (game := self._service.games.get(game_id)) is None:
            return
        record = game.record
        for user, since in (await self._service.groups.get(record.group)).watchers.items():
            waited = since <= record.opened_at and _has_news(game, user)
            if waited and (await self._service.people.get(user)).reachable:
                call, give_up = partial(self._tell, game_id), partial(self._blocked, user)
                job = Job(Urgency.REPLY, call, give_up, outlasts_outages=True)
                self._outbox.put(user, ("notice", record.group), job)

    async def _tell(self, game_id: str, user: int) -> bool:
        game = self._service.games.get(game_id)
        if game is None or not _has_news(game, user):
            return False
        group = await self._service.groups.get(game.record.group)
        if user not in group.watchers:
            return False
        say, title = words(group.language), isolated(group.title)
        if game.seats(user):
            text = say(
                "A game is open in {group}, and you have a seat. Come and play!", group=title
            )
        else:
            text = say("A game is open in {group}. Go there and tap Join!", group=title)
        await calls.send(self._bot, user, None, Screen("🐺 " + text))
        await self._service.groups.stop_watching(game.record.group, user)
        return True

    async def _blocked(self, user: int, failure: Failure) -> None:
        if failure is Failure.UNREACHABLE:
            await self._service.people.set(user, reachable=False)


def _has_news(game: GameHandle, user: int) -> bool:
    """They have a seat that they may not know of, or can get one."""
    view, alias = game.view(), game.record.alias_of(user)
    if game.seats(user):
        return alias != view.host and not game.phase.ended
    has_room = len(view.people) < view.rules.max_players
    return game.phase is Phase.LOBBY and has_room and alias not in view.barred
