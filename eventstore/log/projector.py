"""Rebuilds a game from its log."""

import asyncio
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from engine.game.events import Events
from engine.game.evolve import evolve_all
from engine.game.state import State
from engine.refusals import Refusal
from eventstore.log.chain import BadEntry, Link, entries, genesis
from eventstore.log.records import GameRecord, fetch
from eventstore.stores.port import RecordKind, Store

_ENTRIES_AT_ONCE = 25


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
    *_, game = _stages(record, log)
    return game


async def project_in_turns(record: GameRecord, log: Iterable[bytes]) -> Game:
    """As `project`, but a long log holds up no other work."""
    for game in _stages(record, log):
        if not game.version % _ENTRIES_AT_ONCE:
            await asyncio.sleep(0)
    return game


def _stages(record: GameRecord, log: Iterable[bytes]) -> Iterator[Game]:
    """The game after every so many entries, and after the last."""
    game = unopened(record)
    for entry in entries(record.id, log, Link):
        game = game.after(entry.result, entry.hash)
        if not game.version % _ENTRIES_AT_ONCE:
            yield game
    if not game.version:
        raise BadEntry(1, "is missing: the log is empty")
    yield game


async def load(store: Store, game_id: str) -> Game | None:
    """None if there is no such game, or its log is past the retention period."""
    record = await fetch(store, RecordKind.GAMES, game_id, GameRecord)
    if record is None or record.log_deleted:
        return None
    return await project_in_turns(record, await store.read(game_id))
