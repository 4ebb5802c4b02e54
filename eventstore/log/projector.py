"""Rebuilds a game from its log."""

from collections.abc import Iterable
from typing import NamedTuple

from engine.game.events import Events
from engine.game.evolve import evolve_all
from engine.game.state import State
from engine.refusals import Refusal
from eventstore.log.chain import BadEntry, Link, entries, genesis
from eventstore.log.records import GameRecord, fetch
from eventstore.stores.port import RecordKind, Store


class Game(NamedTuple):
    record: GameRecord
    state: State
    head: str
    version: int = 0
    """How many entries its log holds."""
    refusals: int = 0

    def after(self, result: Events | Refusal, head: str) -> "Game":
        if isinstance(result, Refusal):
            return Game(self.record, self.state, head, self.version + 1, self.refusals + 1)
        state = evolve_all(self.state, result)
        return Game(self.record, state, head, self.version + 1, self.refusals)


def unopened(record: GameRecord) -> Game:
    return Game(record, State(), genesis(record.id))


def project(record: GameRecord, log: Iterable[bytes]) -> Game:
    game = unopened(record)
    for entry in entries(record.id, log, Link):
        game = game.after(entry.result, entry.hash)
    if not game.version:
        raise BadEntry(1, "is missing: the log is empty")
    return game


async def load(store: Store, game_id: str) -> Game | None:
    """None if there is no such game, or its log is past the retention period."""
    record = await fetch(store, RecordKind.GAMES, game_id, GameRecord)
    if record is None or record.log_deleted:
        return None
    return project(record, await store.read(game_id))
