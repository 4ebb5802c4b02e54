"""The queue of updates that the bot has not yet confirmed, and long polling on it."""

import asyncio
from collections import OrderedDict, deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from bot.emulator.wire import ApiError, Json, conflict

TAP_LIFETIME = 150
MESSAGE_LIFETIME = 24 * 60 * 60
LONGEST_POLL = 50
LARGEST_BATCH = 100
FURTHEST_OFFSET_AHEAD = 10
REDELIVERABLE = 10_000
ONLY_ON_REQUEST = frozenset({"chat_member", "message_reaction", "message_reaction_count"})


@dataclass(slots=True)
class Pending:
    id: int
    update: Json
    lane: int
    expires_at: float
    # An update with an old id would be confirmed unseen by the offset that the bot already has.
    confirmable: bool


class UpdateQueue:
    def __init__(self, clock: Callable[[], float], on_confirm: Callable[[], None]) -> None:
        self.pending: deque[Pending] = deque()
        self.allowed: list[str] = []
        self.arrived = asyncio.Event()
        self._clock = clock
        self._on_confirm = on_confirm
        self._next_id = 500_000_001
        self._recent: OrderedDict[int, Pending] = OrderedDict()
        self._poll: asyncio.Future[ApiError | None] | None = None

    def add(self, kind: str, payload: Json, lane: int) -> int | None:
        """Gives the update's id, or None if the bot did not ask for this kind."""
        wanted = kind in self.allowed if self.allowed else kind not in ONLY_ON_REQUEST
        return self.push({kind: payload}, lane) if wanted else None

    def push(self, update: Json, lane: int = 0) -> int:
        update = {"update_id": self._next_id, **update}
        update_id: int = update["update_id"]
        lifetime = TAP_LIFETIME if "callback_query" in update else MESSAGE_LIFETIME
        is_new = update_id >= self._next_id
        entry = Pending(update_id, update, lane, self._clock() + lifetime, confirmable=is_new)
        self._next_id = max(self._next_id, update_id + 1)
        self.pending.append(entry)
        self._recent[update_id] = entry
        if len(self._recent) > REDELIVERABLE:
            self._recent.popitem(last=False)
        self.arrived.set()
        self.end_poll()
        return update_id

    def redeliver(self, update_id: int) -> None:
        if update_id not in self._recent:
            raise LookupError(f"update {update_id} is not among the last {REDELIVERABLE}")
        self.push(self._recent[update_id].update, self._recent[update_id].lane)

    def restart_ids(self, first_id: int) -> None:
        self.pending.clear()
        self._next_id = first_id

    def is_expired(self, entry: Pending) -> bool:
        return self._clock() > entry.expires_at

    def end_poll(self, error: ApiError | None = None) -> None:
        if self._poll and not self._poll.done():
            self._poll.set_result(error)

    async def poll(self, offset: int, limit: int, timeout: float) -> list[Json]:
        self._confirm(offset)
        limit = min(max(limit, 1), LARGEST_BATCH)
        self.end_poll(
            conflict(
                "terminated by other getUpdates request;"
                " make sure that only one bot instance is running"
            )
        )
        batch = self._batch(limit)
        self._on_confirm()
        if batch or timeout <= 0:
            return batch
        self._poll = poll = asyncio.get_running_loop().create_future()
        with suppress(TimeoutError):
            async with asyncio.timeout(min(timeout, LONGEST_POLL)):
                if error := await poll:
                    raise error
        return self._batch(limit)

    def _confirm(self, offset: int) -> None:
        pending = self.pending
        if offset < 0:
            while len(pending) > -offset:
                pending.popleft()
        elif offset <= self._next_id + FURTHEST_OFFSET_AHEAD:
            while pending and pending[0].id < offset and pending[0].confirmable:
                pending.popleft()

    def _batch(self, limit: int) -> list[Json]:
        """Ids rise within a batch, so a repeated update starts a batch of its own."""
        batch: list[Pending] = []
        while self.pending and len(batch) < limit:
            entry = self.pending[0]
            if batch and (entry.id <= batch[-1].id or not entry.confirmable):
                break
            self.pending.popleft()
            if not self.is_expired(entry):
                entry.confirmable = True
                batch.append(entry)
        self.pending.extendleft(reversed(batch))
        return [entry.update for entry in batch]
