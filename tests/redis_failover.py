"""A real primary with replicas and Sentinels on loopback, for tests and the soak."""

from contextlib import ExitStack
from typing import Self

from tests.redis_server import RedisServer, in_real_time

NAME = "onuw"
# Redis otherwise waits some seconds before it copies to a new replica.
COPY_AT_ONCE = ("--repl-diskless-sync", "no")
# A Sentinel's own periods, in milliseconds, which make a failover take two seconds and not ten.
# A replica is promoted only if its INFO, asked for each second, is under five ping periods old.
HURRY = ("INFO-PERIOD", 100, "PING-PERIOD", 300, "ASK-PERIOD", 100, "PUBLISH-PERIOD", 100)


class Replica(RedisServer):
    def __init__(self, primary: RedisServer) -> None:
        super().__init__(*COPY_AT_ONCE, "--replicaof", "127.0.0.1", str(primary.port))

    async def in_step(self) -> None:
        await self.until(lambda info: info.get("master_link_status") == "up")


class Sentinel(RedisServer):
    ready_line = b"+monitor"

    def __init__(
        self,
        primary: RedisServer,
        quorum: int,
        down_after_ms: int,
        *options: str,
        tls_port: str = "",
    ) -> None:
        """With `tls_port`, it watches the primary there."""
        super().__init__(*options)
        (self.folder / "sentinel.conf").write_text(
            f"sentinel monitor {NAME} 127.0.0.1 {tls_port or primary.port} {quorum}\n"
            f"sentinel down-after-milliseconds {NAME} {down_after_ms}\n"
            f"sentinel failover-timeout {NAME} 3000\n"
        )

    @property
    def arguments(self) -> list[str]:
        return [
            str(self.folder / "sentinel.conf"),
            "--sentinel",
            "--dir",
            str(self.folder),
            *self._options,
        ]


class ReplicatedRedis:
    """`async with ReplicatedRedis() as redis:` gives `redis.url` for REDIS_URL.

    `await redis.fail_over()` and then `await redis.heal()` can be repeated at will.
    """

    def __init__(self, replicas: int = 2, sentinels: int = 1, down_after_ms: int = 700) -> None:
        self.servers: list[RedisServer] = []
        self.sentinels: list[Sentinel] = []
        self._sizes = replicas, sentinels, down_after_ms
        self._running = ExitStack()

    @property
    def url(self) -> str:
        addresses = ",".join(f"127.0.0.1:{sentinel.port}" for sentinel in self.sentinels)
        return f"redis+sentinel://{addresses}/{NAME}"

    @property
    def primary(self) -> RedisServer:
        _, port = self.sentinels[0].ask("SENTINEL", "GET-MASTER-ADDR-BY-NAME", NAME)
        return next(server for server in self.servers if server.port == int(port))

    @property
    def replicas(self) -> list[RedisServer]:
        primary = self.primary
        return [server for server in self.servers if server is not primary]

    async def fail_over(self) -> None:
        """Kill the primary, and return once the Sentinels name another."""
        old = self.primary
        old.kill()
        await in_real_time(lambda: self.primary is not old)

    async def heal(self) -> None:
        """Start each dead server as a replica, and return once all could take over."""
        for server in self.replicas:
            if server.process is None:
                server.start()
                # The Sentinels would do this too, some seconds later.
                server.ask("REPLICAOF", "127.0.0.1", self.primary.port)
        await in_real_time(lambda: all(map(self._knows_all, self.sentinels)))

    def _knows_all(self, sentinel: Sentinel) -> bool:
        primary = sentinel.ask("SENTINEL MASTER", NAME)
        ready = [
            replica
            for replica in sentinel.ask("SENTINEL SLAVES", NAME)
            if (replica["flags"], replica["master-link-status"]) == ("slave", "ok")
            and replica["master-port"] == primary["port"]
        ]
        known = len(ready), primary["num-other-sentinels"]
        return known == (len(self.servers) - 1, len(self.sentinels) - 1)

    async def __aenter__(self) -> Self:
        replicas, sentinels, down_after_ms = self._sizes
        with ExitStack() as running:
            primary = running.enter_context(RedisServer(*COPY_AT_ONCE))
            self.servers = [
                primary,
                *(running.enter_context(Replica(primary)) for _ in range(replicas)),
            ]
            for _ in range(sentinels):
                sentinel = Sentinel(primary, sentinels // 2 + 1, down_after_ms)
                self.sentinels.append(running.enter_context(sentinel))
                sentinel.ask("SENTINEL", "DEBUG", *HURRY)
            await self.heal()
            self._running = running.pop_all()
        return self

    async def __aexit__(self, *_: object) -> None:
        self._running.close()
