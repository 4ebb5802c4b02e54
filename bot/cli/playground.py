"""`onuw playground`: a game to play in the browser, with no token."""

import asyncio
import os
import socket
import sys
import time
from argparse import Namespace
from contextlib import suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.cli.exits import Failed, emit
from bot.cli.signals import until_signalled
from bot.emulator import Emulator
from bot.playground.config import LOOPBACK, playground_config
from bot.playground.room import Room
from bot.playground.server import serving_page
from bot.playground.stage import running_bot
from bot.runtime.config import Config
from bot.runtime.logs import set_up_logging

_USUAL_PORT = 8765
_HIGHEST_PORT = 65535


def playground(args: Namespace) -> None:
    with TemporaryDirectory(prefix="onuw-playground-") as folder:
        with _listener(0) as spare:
            config = playground_config(Path(folder), table_port=spare.getsockname()[1])
        set_up_logging("warning", None)
        with _listener(args.port) as listener:
            until_signalled(partial(_serve, config, listener))


def _listener(port: int | None) -> socket.socket:
    if port is None:
        with suppress(Failed):
            return _listener(_USUAL_PORT)
        return _listener(0)
    if not 0 <= port <= _HIGHEST_PORT:
        raise Failed(f"--port must be from 0 to {_HIGHEST_PORT}")
    try:
        return socket.create_server((LOOPBACK, port))
    except OSError as error:
        raise Failed(f"port {port} cannot be used: {os.strerror(error.errno or 0)}") from None


async def _serve(config: Config, listener: socket.socket, stop: asyncio.Event) -> None:
    telegram = Emulator(record=False, clock=time.time)
    telegram.main_app_url = config.app_url
    async with (
        telegram,
        running_bot(telegram, config) as bot,
        serving_page(Room(telegram), listener),
    ):
        bot.add_done_callback(lambda _: stop.set())
        emit(f"Play at http://{LOOPBACK}:{listener.getsockname()[1]}/ (Ctrl-C stops it)")
        sys.stdout.flush()
        await stop.wait()
