"""Connections to Redis: no retries, short timeouts, and no password in any message."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any
from urllib.parse import urlsplit

from redis.asyncio import BlockingConnectionPool, Redis
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.exceptions import RedisError

from eventstore.stores.port import StoreUnavailable

TIMEOUT_SECONDS = 5
MAX_CONNECTIONS = 16


class RedisLink:
    def __init__(self, url: str, **pool_options: Any) -> None:
        # Writes and the lease have a pool to themselves, so that they never queue behind reads.
        self.reader = _client(url.strip(), pool_options)
        self.writer = _client(url.strip(), pool_options)
        options = self.reader.connection_pool.connection_kwargs
        place = options.get("path") or f"{options['host']}:{options.get('port', 6379)}"
        self.name = f"Redis at {place}/{options.get('db', 0)}"
        self._password: str | None = options.get("password")
        self._closed = False

    @contextmanager
    def failures_as_unavailable(self) -> Iterator[None]:
        if self._closed:
            raise StoreUnavailable(f"{self.name}: the store is closed")
        try:
            yield
        except (RedisError, OSError) as error:
            cause = str(error) or type(error).__name__
            if self._password:
                cause = cause.replace(self._password, "***")
            raise StoreUnavailable(f"{self.name}: {' '.join(cause.split())}") from None

    async def close(self) -> None:
        self._closed = True
        for client in (self.reader, self.writer):
            with suppress(RedisError, OSError):
                await client.aclose()


def _client(url: str, pool_options: dict[str, Any]) -> Redis:
    try:
        parts = urlsplit(url)
        # An unescaped / ? or # in a password would turn a piece of it into the host's name.
        cut_short = "@" in parts.path + parts.query + parts.fragment
        if not (parts.path if parts.scheme == "unix" else parts.hostname and not cut_short):
            raise ValueError
        pool = BlockingConnectionPool.from_url(
            url,
            max_connections=MAX_CONNECTIONS,
            timeout=TIMEOUT_SECONDS,
            socket_timeout=TIMEOUT_SECONDS,
            socket_connect_timeout=TIMEOUT_SECONDS,
            # A write whose reply was lost may have been kept, so it is never sent again.
            retry=Retry(NoBackoff(), 0),
            protocol=2,
            **pool_options,
        )
        # Building a connection opens no socket, and refuses an unknown option in the URL.
        pool.connection_class(**pool.connection_kwargs)
    except (ValueError, TypeError, RedisError):
        raise ValueError(
            "REDIS_URL must look like redis://[:password@]host[:port][/db], "
            "with any / ? # or @ in the password percent-encoded."
        ) from None
    return Redis.from_pool(pool)
