"""The reference store: a Redis stream for each log, and a hash for each shelf."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import Any

from redis.exceptions import ResponseError

from eventstore.stores.group_commit import GroupCommit, Outcome
from eventstore.stores.port import (
    Append,
    LeaseLost,
    Put,
    Receipt,
    RecordKind,
    StoreUnavailable,
    Write,
)
from eventstore.stores.redis.batch import (
    COMMIT,
    FORMAT_KEY,
    LENGTHS_KEY,
    LOG_PREFIX,
    RECEIPT_PREFIX,
    RECORDS_PREFIX,
    WRITTEN,
    WRONG_TYPE,
    commit_arguments,
)
from eventstore.stores.redis.lease import LEASE_KEY, LEASE_SECONDS, RedisLease
from eventstore.stores.redis.link import RedisLink

FORMAT = 1
PAGE_ITEMS = 500
RANGES_PER_TRIP = 32

# A script, because a Redis whose memory is full refuses even reads inside MULTI.
READ_HASHES = """
local hashes = {}
for i, key in ipairs(KEYS) do hashes[i] = redis.call('HGETALL', key) end
return hashes
"""

DURABLE_SETTINGS = {
    "appendonly": ("yes", "a restart loses every write since the last snapshot"),
    "appendfsync": ("always", "a power cut can lose the latest writes"),
    "maxmemory-policy": ("noeviction", "Redis deletes data when its memory is full"),
}

_REWRITE_CHECK_SECONDS = 0.2


class RedisStore:
    def __init__(self, url: str, lease_seconds: float = LEASE_SECONDS, **pool_options: Any) -> None:
        self._link = RedisLink(url, **pool_options)
        self.name = self._link.name
        self._lease = RedisLease(self._link.writer, lease_seconds)
        self._acquiring = asyncio.Lock()
        self._commits = GroupCommit(self._flush)
        self._commit_script = self._link.writer.register_script(COMMIT)
        self._format_checked = False
        self._closing = False

    async def acquire(self) -> bool:
        async with self._acquiring:
            with self._link.failures_as_unavailable():
                if self._lease.held:
                    return await self._lease.renew()
                # What was decided under a lost lease must not be written under the next.
                await self._commits.drain()
                stamped = await self._check_format()
                if not stamped:
                    await self._link.writer.set(FORMAT_KEY, FORMAT, nx=True)
                return await self._lease.take()

    async def _check_format(self) -> bool:
        stored: Any = await self._link.reader.get(FORMAT_KEY)
        if stored not in (None, b"%d" % FORMAT):
            found = f"its format is {stored.decode(errors='replace')}"
            raise StoreUnavailable(
                f"{self.name}: {found} and this onuw reads {FORMAT}; upgrade onuw"
            )
        self._format_checked = True
        return stored is not None

    async def commit(self, write: Write) -> bool:
        if self._closing or not self._lease.held:
            raise LeaseLost(f"{self.name}: this process does not hold the lease")
        return await self._commits.commit(write)

    async def _flush(self, writes: list[Write]) -> list[Outcome]:
        arguments = commit_arguments(self._lease.token, writes)
        with self._link.failures_as_unavailable():
            codes = await self._commit_script([LEASE_KEY], arguments)
        if codes is None:
            raise LeaseLost(f"{self.name}: this process has lost the lease")
        return [
            StoreUnavailable(f"{self.name}: a key under onuw: holds something foreign")
            if code == WRONG_TYPE
            else code == WRITTEN
            for code in codes
        ]

    async def _ask(self, *command: str | bytes | int) -> Any:
        with self._link.failures_as_unavailable():
            if not self._format_checked:
                await self._check_format()
            return await self._link.reader.execute_command(*command)  # type: ignore[no-untyped-call]

    async def _ask_together(self, commands: Sequence[Sequence[str | int]]) -> Any:
        with self._link.failures_as_unavailable():
            pipeline = self._link.reader.pipeline(transaction=False)
            for command in commands:
                pipeline.execute_command(*command)
            return await pipeline.execute()

    async def read(self, log: str, start: int = 0, limit: int | None = None) -> list[bytes]:
        if limit == 0:
            return []
        count = () if limit is None else ("COUNT", limit)
        return _entries(await self._ask("XRANGE", LOG_PREFIX + log, f"0-{start + 1}", "+", *count))

    async def get(self, record_kind: RecordKind, keys: Sequence[str]) -> list[bytes | None]:
        return await self._ask("HMGET", RECORDS_PREFIX + record_kind, *keys) if keys else []

    async def receipts(self, keys: Sequence[str]) -> list[bytes | None]:
        return await self._ask("MGET", *(RECEIPT_PREFIX + key for key in keys)) if keys else []

    async def scan(self, record_kind: RecordKind) -> AsyncIterator[tuple[str, bytes]]:
        seen: set[bytes] = set()  # A scan may repeat itself when the hash is resized.
        async for page in self._pages(["HSCAN", RECORDS_PREFIX + record_kind]):
            for key, value in page.items():
                if key not in seen:
                    seen.add(key)
                    yield key.decode(), value

    async def _pages(self, command: list[str], *options: str) -> AsyncIterator[Any]:
        cursor = None
        while cursor != 0:
            cursor, page = await self._ask(*command, cursor or 0, *options, "COUNT", PAGE_ITEMS)
            yield page

    async def dump(self) -> AsyncIterator[Append | Put | Receipt]:
        """Receipts come from just before the moment, so none vouches for a write left out."""
        seen: set[str] = set()
        async for page in self._pages(["SCAN"], "MATCH", RECEIPT_PREFIX + "*"):
            keys = list({key.decode().removeprefix(RECEIPT_PREFIX) for key in page} - seen)
            seen.update(keys)
            for key, value in zip(keys, await self.receipts(keys), strict=True):
                if value is not None:
                    yield Receipt(key, value)
        hashes = [LENGTHS_KEY, *(RECORDS_PREFIX + record_kind for record_kind in RecordKind)]
        snapshot = await self._ask("EVAL", READ_HASHES, len(hashes), *hashes)
        lengths, *hashes_read = (dict(zip(flat[::2], flat[1::2], strict=True)) for flat in snapshot)
        for record_kind, records in zip(RecordKind, hashes_read, strict=True):
            for key, value in records.items():
                yield Put(record_kind, key.decode(), value)
        async for append in self._dump_logs({log.decode(): int(n) for log, n in lengths.items()}):
            yield append

    async def _dump_logs(self, lengths: dict[str, int]) -> AsyncIterator[Append]:
        ranges = (
            (log, start, min(start + PAGE_ITEMS, length))
            for log, length in lengths.items()
            for start in range(0, length, PAGE_ITEMS)
        )
        position = 0
        while some := list(islice(ranges, RANGES_PER_TRIP)):
            reads = [("XRANGE", LOG_PREFIX + log, f"0-{a + 1}", f"0-{b}") for log, a, b in some]
            recount = ("HMGET", LENGTHS_KEY, *(log for log, _, _ in some))
            *pages, lengths_now = await self._ask_together([*reads, recount])
            for (log, start, _), page, length_now in zip(some, pages, lengths_now, strict=True):
                if int(length_now or 0) < lengths[log]:
                    raise StoreUnavailable(f"{self.name}: log {log} was just deleted; try again")
                if start == 0:
                    position = 0
                for entry in _entries(page):
                    yield Append(log, entry, position)
                    position += 1

    async def scrub(self) -> None:
        with self._link.failures_as_unavailable(), suppress(ResponseError):
            # A rewrite that is under way began before the deletion, and would keep the bytes.
            while (await self._link.reader.info("persistence"))["aof_rewrite_in_progress"]:  # noqa: ASYNC110
                await asyncio.sleep(_REWRITE_CHECK_SECONDS)
            await self._link.reader.bgrewriteaof()

    async def warnings(self) -> list[str]:
        settings: dict[Any, Any] = {}
        with self._link.failures_as_unavailable(), suppress(ResponseError):
            await self._check_format()
            for name in DURABLE_SETTINGS:
                settings |= await self._link.reader.config_get(name)
        found = [
            f"Redis has {name} {settings[name]}, so {risk}. Set {name} to {wanted}."
            for name, (wanted, risk) in DURABLE_SETTINGS.items()
            if settings.get(name, wanted) != wanted
        ]
        if hidden := [f"{n} {v}" for n, (v, _) in DURABLE_SETTINGS.items() if n not in settings]:
            found.append(f"Redis does not show its settings. See that it has {', '.join(hidden)}.")
        return found

    async def close(self) -> None:
        self._closing = True
        try:
            await self._commits.drain()
            async with self._acquiring:
                await self._lease.release()
                await self._link.close()
        except asyncio.CancelledError:
            await self._link.close()
            raise


def _entries(page: list[tuple[bytes, dict[bytes, bytes]]]) -> list[bytes]:
    # An item that is not ours reads as an empty entry, which the hash chain then reports.
    return [fields.get(b"entry", b"") for _, fields in page]
