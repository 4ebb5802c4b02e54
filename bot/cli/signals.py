"""Stops a command that runs without end."""

import asyncio
import signal
from collections.abc import Awaitable, Callable


def until_signalled(service: Callable[[asyncio.Event], Awaitable[None]]) -> None:
    """Run a service, and set its event on SIGTERM or Ctrl-C."""

    async def main() -> None:
        stop = asyncio.Event()
        for number in (signal.SIGTERM, signal.SIGINT):
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
        await service(stop)

    asyncio.run(main())
