"""Rebuilding a ten-player game from its log, beside the eventsourcing library."""

import time
from contextlib import closing
from pathlib import Path
from uuid import UUID

from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event

from benchmarks.report import Figure, Line
from benchmarks.rig import Rig, Unsound
from benchmarks.seeding import copy_of, finished_game, writes_of
from benchmarks.sizes import Sizes
from eventstore.log.projector import load

PLAYERS = 10


class StockGame(Aggregate):
    """Each event is one string, which is the cheapest thing of its size to read and apply."""

    def __init__(self, text: str) -> None:
        self.latest = text

    @event("Happened")
    def happen(self, text: str) -> None:
        self.latest = text


async def measure(sizes: Sizes) -> list[Line]:
    table = finished_game(PLAYERS, 0)
    record = copy_of(table, "game", -1, range(1, PLAYERS + 1))
    ours, theirs = [], []
    async with Rig() as rig, rig.writer() as store:
        await store.commit(list(writes_of(table, record)))
        with closing(_application(rig.folder)) as application:
            stock_id = _store_events(application, [len(line) for line in table.log])
            for _ in range(2 * sizes.repeats + 1):
                began = time.perf_counter()
                for _ in range(sizes.rebuilds):
                    game = await load(store, record.id)
                halfway = time.perf_counter()
                for _ in range(sizes.rebuilds):
                    stock_game: StockGame = application.repository.get(stock_id)
                ours.append(1000 * (halfway - began) / sizes.rebuilds)
                theirs.append(1000 * (time.perf_counter() - halfway) / sizes.rebuilds)
    if game is None or game.state != table.state or stock_game.version != game.version:
        raise Unsound("a game was not rebuilt in full")
    figure, baseline = Figure(ours, "ms"), Figure(theirs, "ms")
    name = f"Rebuilding a ten-player game of {game.version} entries, SQLite"
    return [
        Line(name, figure, baseline, "eventsourcing", "faster", figure.median < baseline.median)
    ]


def _application(folder: Path) -> Application[UUID]:
    path = str(folder / "eventsourcing.sqlite3")
    return Application(env={"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": path})


def _store_events(application: Application[UUID], lengths: list[int]) -> UUID:
    """Events whose stored states have these lengths."""

    def game_of(paddings: list[int]) -> StockGame:
        game = StockGame("x" * paddings[0])
        for padding in paddings[1:]:
            game.happen("x" * padding)
        return game

    empty = map(application.mapper.to_stored_event, game_of([0] * len(lengths)).collect_events())
    game = game_of([length - len(e.state) for length, e in zip(lengths, empty, strict=True)])
    application.save(game)
    return game.id
