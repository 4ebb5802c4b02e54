"""The operator's orders: whom to block, and which games to stop.

Any process may give one, since it takes no lease. The bot only reads the blocks, and stopping a
game twice does nothing, so the two writers cannot undo each other's work.
"""

import secrets
from typing import NamedTuple

from eventstore.stores.port import RecordKind, Store

_BLOCK = "block"
_STOP = "stop"
_REVISION = "revision"


class Orders(NamedTuple):
    blocked: frozenset[int]
    """Chats and people."""
    stops: frozenset[str]
    """Games."""


async def set_blocked(store: Store, chat_or_person: int, blocked: bool) -> None:
    await _give(store, f"{_BLOCK}:{chat_or_person}", blocked)


async def order_stop(store: Store, game_id: str) -> None:
    await _give(store, stop_key(game_id), True)


def stop_key(game_id: str) -> str:
    return f"{_STOP}:{game_id}"


async def revision(store: Store) -> bytes | None:
    """It changes with each order, so that one small read tells whether there is news."""
    [value] = await store.get(RecordKind.ORDERS, [_REVISION])
    return value


async def standing_orders(store: Store) -> Orders:
    orders = [key.partition(":") async for key, _ in store.scan(RecordKind.ORDERS)]
    ids = (target for verb, _, target in orders if verb == _BLOCK)
    return Orders(
        blocked=frozenset(int(each) for each in ids if each.removeprefix("-").isdecimal()),
        stops=frozenset(target for verb, _, target in orders if verb == _STOP),
    )


async def _give(store: Store, key: str, stands: bool) -> None:
    await store.order({key: b"1" if stands else None, _REVISION: secrets.token_hex(8).encode()})
