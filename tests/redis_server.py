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
PORT_TRIES = 5


class RedisServer:
    """`with RedisServer() as server:` starts it, and removes it and its data at the end."""

    ready_line = b"Ready to accept connections"

    def __init__(self, *options: str) -> None:
        """Options are further arguments for redis-server, such as "--maxmemory", "2mb"."""
        self.folder = Path(tempfile.mkdtemp(prefix="onuw-redis-"))
        self.port = 0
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
        async with asyncio.timeout(START_SECONDS):
            while not condition(self.ask("INFO")):  # noqa: ASYNC110 - another process's work
                await asyncio.sleep(0.02)

    def start(self) -> None:
        """Return once it answers. After a kill it comes back on the same port, with its data."""
        log = self.folder / "redis.log"
        known_port = self.port
        # Another process can take a free port before Redis binds it.
        for _ in range(PORT_TRIES):
            self.port = known_port or free_port()
            with log.open("wb") as output:
                self.process = subprocess.Popen(
                    [
                        *("redis-server", *self.arguments),
                        *("--bind", "127.0.0.1", "--port", str(self.port)),
                    ],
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


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])
