"""`onuw backup`, `restore` and `rebuild`, and the way that any command reaches the store."""

import asyncio
import sys
from argparse import Namespace
from collections.abc import Awaitable, Callable
from typing import TypeVar

from bot.config import load_config
from bot.console.exits import Failed
from eventstore import backup as backups
from eventstore.port import Store, StoreBusy
from eventstore.scorekeeper import Scorekeeper
from eventstore.stores import open_store

T = TypeVar("T")

_RENEW_SECONDS = 2


def with_store(work: Callable[[Store], Awaitable[T]], *, writes: bool = False) -> T:
    config = load_config()

    async def main() -> T:
        store = open_store(config.redis_url, config.data_dir)
        try:
            if writes and not await store.acquire():
                raise StoreBusy("the bot is running on this store; stop it first")
            return await work(store)
        except backups.BackupError as error:
            raise Failed(str(error)) from None
        finally:
            await store.close()

    return asyncio.run(main())


def backup(args: Namespace) -> None:
    items = with_store(lambda store: backups.backup(store, args.file))
    print(f"Backed up {items} items to {args.file}.", file=sys.stderr)


def restore(args: Namespace) -> None:
    items = with_store(lambda store: backups.restore(store, args.file), writes=True)
    print(f"Restored {items} items.", file=sys.stderr)


def rebuild(args: Namespace) -> None:
    async def recount(store: Store) -> int:
        counting = asyncio.ensure_future(Scorekeeper(store).rebuild())
        while not (await asyncio.wait([counting], timeout=_RENEW_SECONDS))[0]:
            await store.acquire()
        return counting.result()

    print(f"Rebuilt the scores from {with_store(recount, writes=True)} games.", file=sys.stderr)
