"""`onuw backup`, `restore` and `rebuild`, and the way that any command reaches the store."""

import asyncio
import logging
import sys
from argparse import Namespace
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from pydantic import ValidationError

from bot.cli.exits import CHECK_FAILED, Failed
from bot.runtime.config import load_config
from eventstore.scores.scorekeeper import Scorekeeper
from eventstore.service.inspection import has_games
from eventstore.stores import backup as backups
from eventstore.stores.lease import keep_lease
from eventstore.stores.opening import open_store
from eventstore.stores.port import Store, StoreBusy, StoreDamaged

T = TypeVar("T")


def with_store(work: Callable[[Store], Awaitable[T]], *, writes: bool = False) -> T:
    config = load_config(only=("REDIS_URL", "ONUW_DATA_DIR", "ONUW_MIN_REPLICAS"))

    async def main() -> T:
        store = open_store(config.redis_url, config.data_dir, config.min_replicas)
        try:
            if writes and not await store.acquire():
                raise StoreBusy("the bot is running on this store; stop it first")
            return await work(store)
        except backups.BackupError as error:
            raise Failed(str(error)) from None
        except ValidationError as error:
            raise Failed(f"a stored {error.title} is damaged", CHECK_FAILED) from None
        finally:
            await store.close()

    with _damage_on_stderr():
        return asyncio.run(main())


@contextmanager
def _damage_on_stderr() -> Iterator[None]:
    """What is skipped is named in the event store's log."""
    handler = logging.StreamHandler()
    handler.setFormatter(logging.Formatter("onuw: %(message)s"))
    logging.getLogger("eventstore").addHandler(handler)
    try:
        yield
    finally:
        logging.getLogger("eventstore").removeHandler(handler)


def backup(args: Namespace) -> None:
    replaces = args.file.is_file() and args.file.stat().st_size

    async def save(store: Store) -> int:
        # A wrong setting finds an empty store, which must not take the place of a good backup.
        if replaces and not await has_games(store):
            raise Failed(f"{store.name} holds no game, so {args.file} is left as it is")
        return await backups.backup(store, args.file, _name_skipped)

    items = with_store(save)
    print(f"Backed up {items} items to {args.file}.", file=sys.stderr)


def restore(args: Namespace) -> None:
    items = with_store(lambda store: backups.restore(store, args.file), writes=True)
    print(f"Restored {items} items.", file=sys.stderr)


def rebuild(args: Namespace) -> None:
    async def recount(store: Store) -> int:
        # If the lease lapses all the same, the next write says so.
        renewing = asyncio.create_task(keep_lease(store))
        try:
            return await Scorekeeper(store).rebuild()
        finally:
            renewing.cancel()
            await asyncio.gather(renewing, return_exceptions=True)

    print(f"Rebuilt the scores from {with_store(recount, writes=True)} games.", file=sys.stderr)


def _name_skipped(damage: StoreDamaged) -> None:
    print(f"onuw: {damage}, so the backup lacks what could not be read", file=sys.stderr)
