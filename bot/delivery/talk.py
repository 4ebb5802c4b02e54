"""Posts the day's lines, merged, and counts how many statements its table has had."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import NamedTuple

from cachetools import TTLCache
from telegram import Bot

from bot.delivery import calls
from bot.delivery.failures import Failure
from bot.delivery.outbox import Job, Outbox
from bot.delivery.pace import WINDOW_SECONDS, Urgency
from bot.delivery.replies import Address
from bot.delivery.sent import Sent
from bot.locales import words
from bot.runtime.loop_time import loop_time
from bot.screens.fitting import MESSAGE, length
from bot.screens.markup import lines
from bot.screens.roster import Roster
from bot.screens.screen import Screen
from bot.screens.talk import lines_of_talk
from engine.game.phase import Phase
from engine.game.view import View
from engine.places import Player
from engine.settings import SECOND
from eventstore.service.clock import Clock
from eventstore.service.handle import GameHandle
from eventstore.service.service import Service

MESSAGES_A_MINUTE = 4
"""In a group."""

_GAP = 21
"""Lines that nobody waits for take three of a minute's messages, and leave one for an answer."""
_MOST_STATEMENTS = 10
_EDIT_GAP = 4
_PAUSE = 0.6
"""Computers speak in bursts. After so many seconds of quiet, one is over."""
_MOST_STATEMENTS_WITH_EDITS = 20
_REMEMBERED_GROUPS = 100_000


class _Latest(NamedTuple):
    """A game's newest message of talk. An answer joins it when the minute has no message left."""

    at: Address
    message: int
    start: int
    """The number of its first statement."""
    changed_at: float


class Talk:
    def __init__(
        self,
        bot: Bot,
        service: Service,
        outbox: Outbox,
        posted: Callable[[str, Address, int], Awaitable[None]],
    ) -> None:
        """`posted` is given the game, the table and the id of each message, to store the count."""
        self._bot = bot
        self._service = service
        self._outbox = outbox
        self._posted = posted
        self._times: TTLCache[int, tuple[float, ...]] = TTLCache(
            _REMEMBERED_GROUPS, WINDOW_SECONDS, timer=loop_time
        )
        self._latest: TTLCache[str, _Latest] = TTLCache(
            _REMEMBERED_GROUPS, WINDOW_SECONDS, timer=loop_time
        )

    def keep_up(self, game: GameHandle, sent: Sent, chat: int) -> None:
        """Lines that are still waiting when the day ends go into the vote's message instead."""
        view = game.view()
        unsent = view.statements[sent.statements :]
        if game.phase is Phase.DAY and any(
            said.player in view.computers or not (said.kind == "claim" or said.overheard)
            for said in unsent
        ):
            due = self._due(chat, is_awaited(view, sent.statements))
            if latest := self._to_extend(game.id, chat, view, sent.statements):
                due = min(due, latest.changed_at + _EDIT_GAP)
            if self._outbox.paced:
                due = max(due, end_of_burst(self._service.clock, view))
            post, skip = partial(self._post, game.id, sent), partial(self._skip, game, sent)
            job = Job(Urgency.TALLY, post, skip, True, due, cosmetic=True)
            self._outbox.put(chat, (game.id, "talk"), job)
        else:
            self._outbox.withdraw(chat, (game.id, "talk"))

    def _due(self, chat: int, awaited: bool) -> float:
        times = self._times.get(chat, ())
        if len(times) == MESSAGES_A_MINUTE:
            return max(times[0] + WINDOW_SECONDS, 0 if awaited else times[-1] + _GAP)
        return times[-1] + _GAP if times and not awaited else 0

    def _to_extend(self, game_id: str, chat: int, view: View, start: int) -> _Latest | None:
        latest = self._latest.get(game_id)
        if not (latest and latest.at.chat == chat and is_awaited(view, start)):
            return None
        return (
            latest if len(view.statements) - latest.start <= _MOST_STATEMENTS_WITH_EDITS else None
        )

    async def _post(self, game_id: str, sent: Sent, chat: int) -> bool:
        game = self._service.games.get(game_id)
        if not game or game.phase is not Phase.DAY:
            return False
        view, start = game.view(), sent.statements
        say = words((await self._service.groups.get(game.record.group)).language)
        roster, to, message = Roster(say, game.record), Address(chat, game.record.topic), 0
        if self._due(chat, is_awaited(view, start)) <= loop_time():
            view = up_to_what_fits(roster, view, start)
            if text := lines(*lines_of_talk(roster, view, start)):
                message = await calls.send(self._bot, *to, Screen(text, silent=True))
                self._count(game_id, _Latest(to, message, start, loop_time()))
        elif latest := self._to_extend(game_id, chat, view, start):
            text = lines(*lines_of_talk(roster, view, latest.start))
            fits = length(text) <= MESSAGE
            if not (fits and await calls.edit(self._bot, chat, latest.message, Screen(text))):
                self._latest.pop(game_id, None)
                self.keep_up(game, sent, chat)
                return fits
            self._latest[game_id] = latest._replace(changed_at=loop_time())
        else:  # Another topic came first.
            self.keep_up(game, sent, chat)
            return False
        sent.statements = len(view.statements)
        await self._posted(game_id, to, message)
        return bool(text)

    def _count(self, game_id: str, latest: _Latest) -> None:
        chat = latest.at.chat
        if chat < 0 and self._outbox.paced:
            self._times[chat] = (*self._times.get(chat, ()), loop_time())[-MESSAGES_A_MINUTE:]
            self._latest[game_id] = latest

    async def _skip(self, game: GameHandle, sent: Sent, failure: Failure) -> None:
        sent.statements = max(sent.statements, len(game.view().statements))


def end_of_burst(clock: Clock, view: View) -> float:
    """When, on the event loop's clock, the computers will have said all that goes together."""
    spoke_at = max((s.at for s in view.statements if s.player in view.computers), default=0)
    return loop_time() + _PAUSE - max(0, clock.now() - spoke_at) / SECOND


def up_to_what_fits(roster: Roster, view: View, start: int) -> View:
    """Without the later statements, which are left for the next message."""
    for count in range(_MOST_STATEMENTS, 0, -1):
        view = view._replace(statements=view.statements[: start + count])
        if length(lines(*lines_of_talk(roster, view, start))) <= MESSAGE:
            break
    return view


def is_awaited(view: View, start: int) -> bool:
    """Whether a waiting line is the next after a person's, or comes from whom a person named."""
    named: set[Player | None] = set()
    after_person = False
    for index, said in enumerate(view.statements):
        if said.player not in view.computers:
            named.add(said.target)
        elif index >= start and (said.reply or after_person or said.player in named):
            return True
        else:
            named.discard(said.player)
        after_person = said.player not in view.computers
    return False
