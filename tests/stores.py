"""Puts games that were played without a store into one."""

from eventstore.port import Append, Put, Shelf
from eventstore.records import stored


async def put_game(store, table):
    """As an open game, which a bot that starts will carry on with."""
    record = table.game.record
    await store.commit(
        [
            *(Append(record.id, line, None) for line in table.log),
            stored(Shelf.GAMES, record.id, record),
            Put(Shelf.OPEN, record.id, b"open"),
        ]
    )
