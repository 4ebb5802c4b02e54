"""The writer's lease: a token that expires, and a subscription that shows its holder is alive.

When the holder dies its subscription goes with its socket, and a contender takes over at once.
A wrong guess at a death is harmless, because every write checks the token.

A replica inherits the token when it is promoted. So the lease also ends if the server has fewer
batches than its holder saw stored: what the holder has in memory is then ahead of the store.
"""

import asyncio
import secrets
from contextlib import suppress
from typing import Any

from redis.asyncio.client import PubSub
from redis.exceptions import RedisError, ResponseError

from eventstore.stores.port import STORE_FORMAT, LeaseLost
from eventstore.stores.redis.link import TIMEOUT_SECONDS, RedisLink

FORMAT_KEY = "onuw:format"
LEASE_KEY = "onuw:lease"
BATCHES_KEY = "onuw:batches"
LEASE_SECONDS = 10.0
# A token is also the name of its channel. A holder that may not subscribe has a token without
# this prefix, and keeps the lease until it expires.
CHANNEL_PREFIX = "onuw:holder:"

# Every script here gets the token and the count of batches as its first two arguments.
LEASE_IS_LOST = f"""
redis.call('GET', KEYS[1]) ~= ARGV[1]
or tonumber(redis.call('GET', '{BATCHES_KEY}') or 0) < tonumber(ARGV[2])
"""
TAKE = f"""
local holder = redis.call('GET', KEYS[1])
if holder and holder ~= ARGV[1] then
    if not holder:find('^{CHANNEL_PREFIX}') then return 0 end
    local listeners = redis.pcall('PUBSUB', 'NUMSUB', holder)
    if listeners[2] ~= 0 then return 0 end
end
-- Once a script has written, Redis lets it go on past maxmemory. So a full Redis still has a
-- writer, who can delete things.
redis.call('DEL', KEYS[1])
redis.call('SET', KEYS[1], ARGV[1], 'PX', ARGV[3])
redis.call('SET', '{FORMAT_KEY}', '{STORE_FORMAT}')
return 1
"""
LOST, RENEWED, RENEWED_UNHEARD = 0, 1, 2
RENEW = f"""
if {LEASE_IS_LOST} then return {LOST} end
redis.call('PEXPIRE', KEYS[1], ARGV[3])
local listeners = redis.pcall('PUBSUB', 'NUMSUB', ARGV[1])
return listeners[2] == 0 and {RENEWED_UNHEARD} or {RENEWED}
"""
RELEASE = """
if redis.call('GET', KEYS[1]) == ARGV[1] then redis.call('DEL', KEYS[1]) end
"""


class RedisLease:
    def __init__(self, link: RedisLink, seconds: float) -> None:
        self.held = False
        self.token = ""
        self.batches = 0
        """How many the store had at this tenure's last write."""
        self._link = link
        self._milliseconds = round(seconds * 1000)
        self._subscription: PubSub | None = None

    async def take(self) -> bool:
        # Each tenure has a new token, so a write from an earlier one can never land.
        name = secrets.token_hex(16)
        self.token, self.batches = CHANNEL_PREFIX + name, 0
        if not await self._subscribe():
            self.token = name
        self.held = bool(await self.run(TAKE, self._milliseconds))
        if not self.held:
            self.token = ""
        return self.held

    async def renew(self) -> bool:
        outcome: int = await self.run(RENEW, self._milliseconds)
        self.held = outcome != LOST
        if outcome == RENEWED_UNHEARD and self.token.startswith(CHANNEL_PREFIX):
            await self._subscribe()
        return self.held

    async def confirm(self) -> None:
        """Return once the replicas have all that was written before, since they copy in order."""
        if await self.run(RENEW, self._milliseconds) == LOST:
            raise self.lost()

    def lost(self) -> LeaseLost:
        return LeaseLost(f"{self._link.name}: this process has lost the lease")

    async def release(self) -> None:
        self.held = False
        try:
            if self.token:
                with suppress(RedisError, OSError):
                    async with asyncio.timeout(1):
                        await self._link.writer.eval(RELEASE, 1, LEASE_KEY, self.token)
        finally:
            self.token = ""
            await self._unsubscribe()

    async def run(self, script: str, *arguments: str | bytes | int) -> Any:
        return await self._link.write(script, LEASE_KEY, self.token, self.batches, *arguments)

    async def _subscribe(self) -> bool:
        await self._unsubscribe()
        self._subscription = self._link.writer.pubsub()
        try:
            await self._subscription.subscribe(self.token)
            if await self._subscription.get_message(timeout=TIMEOUT_SECONDS) is None:
                raise TimeoutError("no answer to SUBSCRIBE")
        except ResponseError:
            await self._unsubscribe()
            return False
        return True

    async def _unsubscribe(self) -> None:
        subscription, self._subscription = self._subscription, None
        if subscription is not None:
            with suppress(RedisError, OSError):
                await subscription.aclose()
