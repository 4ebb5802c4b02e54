"""Holding the writer's lease for as long as some work takes."""

import asyncio
from typing import NoReturn

from eventstore.stores.port import LeaseLost, Store

_RENEW_SECONDS = 2


async def keep_lease(store: Store) -> NoReturn:
    while True:
        await asyncio.sleep(_RENEW_SECONDS)
        if not await store.acquire():
            raise LeaseLost("the lease has lapsed")
