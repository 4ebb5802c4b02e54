"""The writer's lease: a token that expires, and a subscription that shows its holder is alive.

When the holder dies its subscription goes with its socket, and a contender takes over at once.
A wrong guess at a death is harmless, because every write checks the token.
"""

import asyncio
import secrets
from contextlib import suppress

from redis.asyncio import Redis
from redis.asyncio.client import PubSub
from redis.exceptions import RedisError, ResponseError

from eventstore.stores.redis.link import TIMEOUT_SECONDS

LEASE_KEY = "onuw:lease"
LEASE_SECONDS = 10.0
# A token is also the name of its channel. A holder that may not subscribe has a token without
# this prefix, and keeps the lease until it expires.
CHANNEL_PREFIX = "onuw:holder:"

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
redis.call('SET', KEYS[1], ARGV[1], 'PX', ARGV[2])
return 1
"""
LOST, RENEWED, RENEWED_UNHEARD = 0, 1, 2
RENEW = f"""
if redis.call('GET', KEYS[1]) ~= ARGV[1] then return {LOST} end
redis.call('PEXPIRE', KEYS[1], ARGV[2])
local listeners = redis.pcall('PUBSUB', 'NUMSUB', ARGV[1])
return listeners[2] == 0 and {RENEWED_UNHEARD} or {RENEWED}
"""
RELEASE = """
if redis.call('GET', KEYS[1]) == ARGV[1] then redis.call('DEL', KEYS[1]) end
"""


class RedisLease:
    def __init__(self, client: Redis, seconds: float) -> None:
        self.held = False
        self.token = ""
        self._client = client
        self._milliseconds = round(seconds * 1000)
        self._subscription: PubSub | None = None

    async def take(self) -> bool:
        # Each tenure has a new token, so a write from an earlier one can never land.
        name = secrets.token_hex(16)
        self.token = CHANNEL_PREFIX + name
        if not await self._subscribe():
            self.token = name
        self.held = bool(await self._run(TAKE))
        return self.held

    async def renew(self) -> bool:
        outcome = await self._run(RENEW)
        self.held = outcome != LOST
        if outcome == RENEWED_UNHEARD and self.token.startswith(CHANNEL_PREFIX):
            await self._subscribe()
        return self.held

    async def release(self) -> None:
        self.held = False
        try:
            if self.token:
                with suppress(RedisError, OSError):
                    async with asyncio.timeout(1):
                        await self._run(RELEASE)
        finally:
            self.token = ""
            await self._unsubscribe()

    async def _run(self, script: str) -> object:
        return await self._client.register_script(script)(
            [LEASE_KEY], [self.token, self._milliseconds]
        )

    async def _subscribe(self) -> bool:
        await self._unsubscribe()
        self._subscription = self._client.pubsub()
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
