"""A real, durable redis-server on a free loopback port, for tests and benchmarks."""

import asyncio
import shutil
import socket
import subprocess
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, Self

from redis import Redis

START_SECONDS = 30
# Below those that a system hands out by itself, to a connection or to a server on port 0.
PORTS = range(20_000, 32_000)

_reservations: list[socket.socket] = []


class RedisServer:
    """`with RedisServer() as server:` starts it, and removes it and its data at the end."""

    ready_line = b"Ready to accept connections"

    def __init__(self, *options: str) -> None:
        """Options are further arguments for redis-server, such as "--maxmemory", "2mb"."""
        self.folder = Path(tempfile.mkdtemp(prefix="onuw-redis-"))
        self.port = free_port()
        self.process: subprocess.Popen[bytes] | None = None
        self._options = options

    @property
    def url(self) -> str:
        return f"redis://127.0.0.1:{self.port}/0"

    @property
    def arguments(self) -> list[str]:
        return [
            *("--dir", str(self.folder), "--save", ""),
            *("--appendonly", "yes", "--appendfsync", "always"),
            *("--maxmemory-policy", "noeviction", *self._options),
        ]

    def ask(self, *command: object) -> Any:
        with Redis(port=self.port, host="127.0.0.1", protocol=2, decode_responses=True) as client:
            return client.execute_command(*command)  # type: ignore[no-untyped-call]

    async def until(self, condition: Callable[[dict[str, Any]], object]) -> None:
        """Wait until the server's INFO meets the condition."""
        await in_real_time(lambda: condition(self.ask("INFO")))

    def start(self) -> None:
        """Return once it answers. After a kill it comes back on the same port, with its data."""
        log = self.folder / "redis.log"
        with log.open("wb") as output:
            self.process = subprocess.Popen(
                ["redis-server", *self.arguments, "--bind", "127.0.0.1", "--port", str(self.port)],
                stdout=output,
                stderr=output,
            )
        deadline = time.monotonic() + START_SECONDS
        while self.process.poll() is None and time.monotonic() < deadline:
            if self.ready_line in log.read_bytes():
                return
            time.sleep(0.01)
        self.kill()
        raise RuntimeError(f"redis-server did not start:\n{log.read_text()}")

    def kill(self) -> None:
        """As a crash would. The data stays."""
        if self.process:
            self.process.kill()
            self.process.wait()
            self.process = None

    def restart(self) -> None:
        self.kill()
        self.start()

    def stop(self) -> None:
        """End it for good, and remove its data."""
        if self.process:
            self.process.terminate()
            with suppress(subprocess.TimeoutExpired):
                self.process.wait(2)
        self.kill()
        shutil.rmtree(self.folder, ignore_errors=True)

    def __enter__(self) -> Self:
        try:
            self.start()
        except BaseException:
            self.stop()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()


async def in_real_time(condition: Callable[[], object]) -> None:
    """Wait for another process. It is done on a thread, for which virtual time stands still."""

    def wait() -> None:
        deadline = time.monotonic() + START_SECONDS
        while not condition():
            if time.monotonic() > deadline:
                raise TimeoutError(f"still waiting after {START_SECONDS} real seconds")
            time.sleep(0.02)

    await asyncio.to_thread(wait)


def free_port() -> int:
    """It stays free until it is used, and while its server is down."""
    for port in PORTS:
        # Holding the UDP port of that number keeps the tests in other processes off it.
        reservation = socket.socket(type=socket.SOCK_DGRAM)
        try:
            reservation.bind(("127.0.0.1", port))
            with socket.socket() as probe:
                probe.bind(("127.0.0.1", port))
        except OSError:
            reservation.close()
        else:
            _reservations.append(reservation)
            return port
    raise RuntimeError("no port is free")
