"""The unchanged bot, running in this process against an emulator."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.app.serving import serve
from bot.emulator import Emulator
from bot.runtime.config import Config
from eventstore.service.clock import Clock
from eventstore.service.seeds import Seeds


@asynccontextmanager
async def running_bot(
    telegram: Emulator, config: Config, *, clock: Clock | None = None, seeds: Seeds | None = None
) -> AsyncIterator[asyncio.Task[None]]:
    """The token and the API's address are always the emulator's, whatever `config` says."""
    stop = asyncio.Event()
    serving = asyncio.create_task(
        serve(
            config.model_copy(update={"token": telegram.token, "api_url": telegram.url}),
            stop,
            clock=clock,
            seeds=seeds,
        )
    )
    try:
        yield serving
    finally:
        stop.set()
        await serving
