"""Whether a Redis is one that the bot can run on, and how safe its writes are there."""

from typing import Any

from redis.exceptions import ResponseError

from eventstore.stores.port import StoreUnavailable, StoreUnsuitable
from eventstore.stores.redis.link import REPLICA_WAIT_SECONDS, RedisLink

DURABLE_SETTINGS = {
    "appendonly": ("yes", "a restart loses every write since the last snapshot"),
    "appendfsync": ("always", "a power cut can lose the latest writes"),
    "maxmemory-policy": ("noeviction", "Redis deletes data when its memory is full"),
}

_CLUSTER = "is a Redis Cluster, which onuw cannot use; use a single Redis, or one with Sentinel"
_SENTINEL = "is a Sentinel; write REDIS_URL as redis+sentinel://HOST:PORT,HOST:PORT/NAME"
_REPLICA = "is a read-only replica; point REDIS_URL at its primary"


async def refuse_unsuitable(link: RedisLink, *, writes: bool) -> None:
    server = await link.hello()
    if server.get(b"mode") == b"cluster":
        raise StoreUnsuitable(f"{link.name} {_CLUSTER}")
    if server.get(b"mode") == b"sentinel":
        raise StoreUnsuitable(f"{link.name} {_SENTINEL}")
    if writes and server.get(b"role") == b"replica":
        if not link.address.sentinels:
            raise StoreUnsuitable(f"{link.name} {_REPLICA}")
        raise StoreUnavailable(f"{link.name}: the primary has just become a replica")


async def warnings(link: RedisLink) -> list[str]:
    settings = await _settings(link)
    found = [
        f"Redis has {name} {settings[name]}, so {risk}. Set {name} to {wanted}."
        for name, (wanted, risk) in DURABLE_SETTINGS.items()
        if settings.get(name, wanted) != wanted
    ]
    if wanted_replicas := link.min_replicas:
        replicas = await link.ask("WAIT", wanted_replicas, round(REPLICA_WAIT_SECONDS * 1000))
        if replicas < wanted_replicas:
            found.append(
                f"ONUW_MIN_REPLICAS is {wanted_replicas} and Redis has {replicas}, so nothing can "
                "be answered. Start another replica, or lower the setting."
            )
    return found


async def caveats(link: RedisLink) -> list[str]:
    found, settings = [], await _settings(link)
    if hidden := [f"{n} {v}" for n, (v, _) in DURABLE_SETTINGS.items() if n not in settings]:
        found.append(
            "Redis does not show its settings, so they could not be checked. "
            f"See that it has {', '.join(hidden)}."
        )
    # Redis refuses a forbidden command as it is queued, so this asks without running it.
    _, rewrite, _ = await link.ask_together([["MULTI"], ["BGREWRITEAOF"], ["DISCARD"]])
    if isinstance(rewrite, ResponseError):
        found.append(
            "Redis refuses BGREWRITEAOF, so what /forgetme erases stays on its disk until it "
            "rewrites its files by itself."
        )
    if not link.min_replicas and await count_replicas(link):
        found.append(
            "Redis has a replica and ONUW_MIN_REPLICAS is 0, so a failover can lose taps that "
            "were answered. Set it to 1 to prevent that."
        )
    return found


async def count_replicas(link: RedisLink) -> int:
    """0 also if Redis does not say."""
    [info] = await link.ask_together([("INFO", "replication")])
    return 0 if isinstance(info, ResponseError) else int(info.get("connected_slaves", 0))


async def _settings(link: RedisLink) -> dict[str, Any]:
    answers = await link.ask_together([("CONFIG GET", name) for name in DURABLE_SETTINGS])
    return {k: v for answer in answers if isinstance(answer, dict) for k, v in answer.items()}
