"""Has Redis rewrite its append-only files, which drops what was deleted."""

import asyncio
import logging

from redis.asyncio import Redis
from redis.exceptions import RedisError, ResponseError

from eventstore.stores.redis.checks import count_replicas
from eventstore.stores.redis.lease import BATCHES_KEY
from eventstore.stores.redis.link import TIMEOUT_SECONDS, RedisLink
from eventstore.stores.redis.snapshot import dump_is_under_way

_CHECK_SECONDS = 0.2

log = logging.getLogger(__name__)


async def scrub(link: RedisLink) -> None:
    # A backup that began before the deletion has Redis keep what was deleted.
    while await dump_is_under_way(link):  # noqa: ASYNC110 - another process's work
        await asyncio.sleep(_CHECK_SECONDS)
    with link.failures_as_unavailable():
        batches = await _batches(link.reader)
        try:
            await _rewrite(link.reader)
        except ResponseError as refusal:
            _report(link.name, f"it refuses BGREWRITEAOF: {link.cause(refusal)}")
        replicas = await link.replicas()
    for place, replica in replicas.items():
        try:
            async with replica:
                await _catch_up(replica, batches)
                await _rewrite(replica)
        except (RedisError, OSError) as error:
            _report(f"the replica at {place}", link.cause(error))
    if await count_replicas(link) > len(replicas):
        _report(f"a replica of {link.name}", "no Sentinel gives its address")


async def _batches(server: Redis) -> int:
    return int(await server.get(BATCHES_KEY) or 0)


async def _catch_up(replica: Redis, batches: int) -> None:
    async with asyncio.timeout(TIMEOUT_SECONDS):
        while await _batches(replica) < batches:  # noqa: ASYNC110 - another process's work
            await asyncio.sleep(_CHECK_SECONDS)


async def _rewrite(server: Redis) -> None:
    while True:
        try:
            await server.bgrewriteaof()
        except ResponseError as refusal:
            # A rewrite that is under way began before the deletion, and would keep the bytes.
            if "already in progress" not in str(refusal):
                raise
            await asyncio.sleep(_CHECK_SECONDS)
        else:
            return


def _report(server: str, cause: str) -> None:
    log.warning(
        "erased data could not be scrubbed from the disk of %s (%s); "
        "it stays there until that server next rewrites its append-only file",
        server,
        cause,
    )
