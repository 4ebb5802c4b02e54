"""Puts games that were played without a store into one."""

from eventstore.log.records import stored
from eventstore.stores.port import Append, Put, RecordKind


async def put_game(store, table):
    """As an open game, which a bot that starts will carry on with."""
    record = table.game.record
    await store.commit(
        [
            *(Append(record.id, line, None) for line in table.log),
            stored(RecordKind.GAMES, record.id, record),
            Put(RecordKind.OPEN, record.id, b"open"),
        ]
    )
