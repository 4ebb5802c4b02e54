"""The two sides of the store port."""

from pathlib import Path

from eventstore.stores.port import Store
from eventstore.stores.sqlite.store import SqliteStore

SQLITE_FILE = "onuw.sqlite3"


def open_store(redis_url: str | None, data_dir: Path, min_replicas: int | None = None) -> Store:
    """Nothing is touched until the first call. Raises ValueError for a malformed URL.

    Unless `min_replicas` is given, a write waits for one replica through Sentinel, else for none.
    """
    if not redis_url:
        return SqliteStore(data_dir / SQLITE_FILE)
    # The client is slow to import, and a bot on SQLite should not pay for it.
    from eventstore.stores.redis.store import RedisStore

    return RedisStore(redis_url, min_replicas=min_replicas)
