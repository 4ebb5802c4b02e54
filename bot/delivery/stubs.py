"""Keeps the old copy of a board that has moved, as one line, until nobody can be replying to it.

A reply to a deleted message loses its link, and under privacy mode never reaches the bot.
"""

from functools import partial

from telegram import Bot

from bot.delivery.outbox import Job, Outbox
from bot.delivery.pace import Urgency
from bot.delivery.sent import Stub
from bot.delivery.sent_records import SentRecords
from bot.delivery.tidying import Tidier
from bot.locales import Words
from bot.runtime.loop_time import loop_time
from bot.screens.screen import Screen
from engine.game.phase import Phase
from engine.settings import SECOND
from eventstore.service.clock import Clock
from eventstore.service.handle import GameHandle

_SHORTEST_STAY = 60 * SECOND
_LONGEST_STAY = 120 * SECOND
"""Waiting so long lets one call delete several."""


class Stubs:
    def __init__(self, bot: Bot, outbox: Outbox, records: SentRecords, clock: Clock) -> None:
        self._outbox = outbox
        self._records = records
        self._clock = clock
        self._tidier = Tidier(bot, outbox)

    def leave(self, game_id: str, chat: int, message: int, say: Words) -> None:
        self._tidier.shrink(chat, message, Screen("⬇️ " + say("The game goes on below.")))
        self._records.get(game_id).stubs.append(
            Stub(chat=chat, message=message, since=self._clock.now())
        )

    def keep_up(self, game: GameHandle) -> None:
        """Replies count only by day, so all go when it ends."""
        stubs = self._records.get(game.id).stubs
        if stubs and game.phase is Phase.DAY:
            wait = (stubs[0].since + _LONGEST_STAY - self._clock.now()) / SECOND
            sweep = partial(self._sweep_old, game)
            job = Job(Urgency.SPARE, sweep, not_before=loop_time() + wait)
            self._outbox.put(stubs[0].chat, (game.id, "stubs"), job)
        else:
            self.sweep(game.id, stubs)

    def sweep(self, game_id: str, stubs: list[Stub], left_by: int | None = None) -> None:
        """Deletes those that were left by that time, or all, and takes them off the list."""
        due = [stub for stub in stubs if left_by is None or stub.since <= left_by]
        for chat in {stub.chat for stub in due}:
            self._outbox.withdraw(chat, (game_id, "stubs"))
            self._tidier.delete_all(chat, [stub.message for stub in due if stub.chat == chat])
        stubs[:] = [stub for stub in stubs if stub not in due]

    async def _sweep_old(self, game: GameHandle, _: int) -> bool:
        self.sweep(game.id, self._records.get(game.id).stubs, self._clock.now() - _SHORTEST_STAY)
        self.keep_up(game)
        return False
