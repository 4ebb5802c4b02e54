"""Posts the computers' lines in a game alone, with buttons for what the person might say next."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import NamedTuple

from telegram import Bot

from bot.delivery import calls
from bot.delivery.failures import Failure
from bot.delivery.outbox import Job, Outbox
from bot.delivery.pace import Urgency
from bot.delivery.replies import Address
from bot.delivery.sent import Sent
from bot.delivery.talk import end_of_burst, is_awaited, up_to_what_fits
from bot.delivery.tidying import Tidier
from bot.delivery.traffic import Traffic
from bot.locales import words
from bot.runtime.loop_time import loop_time
from bot.screens.alone import prompt_keys
from bot.screens.fitting import MESSAGE, length
from bot.screens.markup import lines
from bot.screens.roster import Roster
from bot.screens.screen import Screen
from bot.screens.talk import lines_of_talk
from engine.game.phase import Phase
from eventstore.service.handle import GameHandle
from eventstore.service.service import Service

_GAP = 8
"""The seconds before more lines, unless the person waits for one."""
_MOST_LINES = 12
"""A message that is still the last in its chat grows to so many."""


class _Latest(NamedTuple):
    chat: int
    message: int
    start: int
    """The number of its first statement."""
    changed_at: float
    has_buttons: bool


class TalkAlone:
    def __init__(
        self,
        bot: Bot,
        service: Service,
        outbox: Outbox,
        traffic: Traffic,
        posted: Callable[[str, Address, int], Awaitable[None]],
    ) -> None:
        """`posted` is given the game, the table and the id of each message, to store the count."""
        self._bot = bot
        self._service = service
        self._outbox = outbox
        self._traffic = traffic
        self._posted = posted
        self._tidier = Tidier(bot, outbox)
        self._latest: dict[str, _Latest] = {}

    def keep_up(self, game: GameHandle, sent: Sent, chat: int) -> None:
        """A line that the person has tapped waits for the answer to it."""
        view, key = game.view(), (game.id, "talk")
        if game.phase is not Phase.DAY:
            self._outbox.withdraw(chat, key)
            self.finish(game.id)
        elif any(said.player in view.computers for said in view.statements[sent.statements :]):
            due, latest = end_of_burst(self._service.clock, view), self._latest.get(game.id)
            if latest and not is_awaited(view, sent.statements):
                due = max(due, latest.changed_at + _GAP)
            answers = any(said.reply for said in view.statements[sent.statements :])
            if not answers and not set(view.people) & set(view.waiting_for):
                due += _GAP  # The person is ready, and the vote's message carries the last words.
            post, skip = partial(self._post, game.id, sent), partial(self._skip, game, sent)
            self._outbox.put(chat, key, Job(Urgency.TALLY, post, skip, True, due, cosmetic=True))

    def finish(self, game_id: str) -> None:
        """Takes the buttons from under the latest lines."""
        if (latest := self._latest.pop(game_id, None)) and latest.has_buttons:
            self._tidier.take_buttons(latest.chat, latest.message)

    async def _post(self, game_id: str, sent: Sent, chat: int) -> bool:
        game = self._service.games.get(game_id)
        if not game or game.phase is not Phase.DAY:
            return False
        roster = Roster(words((await self._service.groups.get(chat)).language), game.record)
        own, to = game.view(game.record.alias_of(chat)), Address(chat, game.record.topic)
        view, keys = up_to_what_fits(roster, own, sent.statements), prompt_keys(roster, own)
        latest = self._latest.get(game_id)
        grown = lines_of_talk(roster, view, latest.start) if latest else []
        fits = len(grown) <= _MOST_LINES and length(lines(*grown)) <= MESSAGE
        if latest and fits and not self._traffic.since(to, latest.message):
            if not await calls.edit(self._bot, chat, latest.message, Screen(lines(*grown), keys)):
                self._latest.pop(game_id, None)
                self.keep_up(game, sent, chat)
                return True
            message, start = latest.message, latest.start
        elif text := lines(*lines_of_talk(roster, view, sent.statements)):
            message = await calls.send(self._bot, *to, Screen(text, keys, silent=True))
            start = sent.statements
            self.finish(game_id)
        else:
            sent.statements = len(view.statements)
            await self._posted(game_id, to, 0)
            return False
        if self._service.games.get(game_id):
            self._latest[game_id] = _Latest(chat, message, start, loop_time(), bool(keys))
        sent.statements = len(view.statements)
        await self._posted(game_id, to, message)
        return True

    async def _skip(self, game: GameHandle, sent: Sent, failure: Failure) -> None:
        sent.statements = max(sent.statements, len(game.view().statements))
