"""Deletes the logs of old games. Their summaries and scores stay."""

import asyncio
import logging

from engine.settings import MINUTE
from eventstore.scores.feed import read_feed
from eventstore.service.clock import Clock
from eventstore.service.writer import Writer
from eventstore.stores.port import DropLog, Put, RecordKind, Store

_CURSOR = "retained_from"
_CHECK_SECONDS = 3600
_DAY = 24 * 60 * MINUTE

log = logging.getLogger(__name__)


class Retention:
    def __init__(self, store: Store, writer: Writer, clock: Clock) -> None:
        self._store = store
        self._writer = writer
        self._clock = clock

    async def keep_deleting(self, days: int) -> None:
        while True:
            if deleted := await self.delete_older_than(days):
                log.info("deleted %d logs that were past the retention period", deleted)
            await asyncio.sleep(_CHECK_SECONDS)

    async def delete_older_than(self, days: int) -> int:
        """Returns how many."""
        ended_before = self._clock.now() - days * _DAY
        [cursor] = await self._store.get(RecordKind.META, [_CURSOR])
        start = position = int(cursor or 0)
        async for summary in read_feed(self._store, start):
            if summary.ended_at >= ended_before or self._writer.get(summary.game):
                break
            position += 1
            await self._writer.amend(
                summary.game, lambda record: record.model_copy(update={"log_deleted": True})
            )
            moved_on = Put(RecordKind.META, _CURSOR, str(position).encode())
            await self._store.commit([DropLog(summary.game), moved_on])
        return position - start
