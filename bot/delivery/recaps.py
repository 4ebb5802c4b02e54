"""Posts the recap of each evening that has ended."""

import asyncio
from functools import partial

from telegram import Bot

from bot.delivery import calls
from bot.delivery.failures import Failure
from bot.delivery.outbox import Job, Outbox
from bot.delivery.pace import Urgency
from bot.locales import words
from bot.screens.recap import recap_screen
from eventstore.service.recaps import Owed
from eventstore.service.service import Service

_CHECK_SECONDS = 20


class RecapPoster:
    def __init__(self, bot: Bot, service: Service, outbox: Outbox) -> None:
        self._bot = bot
        self._groups = service.groups
        self._recaps = service.recaps
        self._outbox = outbox

    async def keep_posting(self) -> None:
        while True:
            await asyncio.sleep(_CHECK_SECONDS)
            for owed in self._recaps.due():
                post, give_up = partial(self._post, owed), partial(self._give_up, owed)
                job = Job(Urgency.REPLY, post, give_up, outlasts_outages=True)
                self._outbox.put(await self._groups.chat_of(owed.group), ("recap", owed.topic), job)

    async def _post(self, owed: Owed, chat: int) -> bool:
        if not self._recaps.is_due(owed):
            return False
        if recap := await self._recaps.recap(owed):
            say = words((await self._groups.get(owed.group)).language)
            await calls.send(self._bot, chat, owed.topic or None, recap_screen(say, recap))
        await self._recaps.settle(owed)
        return recap is not None

    async def _give_up(self, owed: Owed, failure: Failure) -> None:
        await self._recaps.settle(owed)
