"""Reads all of a store, and names what is damaged. It writes nothing that the bot reads."""

from collections.abc import AsyncIterator, Mapping
from contextlib import aclosing
from functools import partial
from typing import Any, NamedTuple

from pydantic import TypeAdapter, ValidationError

from eventstore.concurrency.together import together
from eventstore.log.chain import BadEntry
from eventstore.log.projector import load
from eventstore.log.records import GameRecord, Group, Person, record_name
from eventstore.puzzles.records import GroupSolvers, Solver
from eventstore.scores.feed import FEED, Summary
from eventstore.scores.totals import GroupScores, MemberScores, PlayerScores
from eventstore.stores.port import Append, Put, RecordKind, Store, StoreDamaged

_MODELS: dict[RecordKind, type] = {
    RecordKind.GAMES: GameRecord,
    RecordKind.GROUPS: Group,
    RecordKind.PEOPLE: Person,
    RecordKind.GROUP_SCORES: GroupScores,
    RecordKind.MEMBER_SCORES: MemberScores,
    RecordKind.PLAYER_SCORES: PlayerScores,
    RecordKind.SOLVERS: Solver,
    RecordKind.GROUP_SOLVERS: GroupSolvers,
}


class Damage(NamedTuple):
    text: str
    part: RecordKind | None
    """The kind of record, with GAMES for a game's log or summary. None: the store's own bytes."""


async def has_games(store: Store) -> bool:
    return await anext(store.scan(RecordKind.GAMES), None) is not None


async def damage_in(store: Store, front_end: Mapping[RecordKind, type]) -> AsyncIterator[Damage]:
    """`front_end` has the models of the records that the service does not know."""
    models: dict[RecordKind, TypeAdapter[Any]] = {
        kind: TypeAdapter(model) for kind, model in {**_MODELS, **front_end}.items()
    }
    summary, games = TypeAdapter(Summary), []
    async with aclosing(store.dump()) as items:
        async for item in items:
            match item:
                case StoreDamaged():
                    yield Damage(str(item), None)
                case Put(kind, key, value) if kind in models and not _fits(models[kind], value):
                    yield Damage(f"{record_name(kind, key)} is damaged", kind)
                case Put(RecordKind.GAMES, game_id):
                    games.append(game_id)
                case Append(log, entry, before) if log == FEED and not _fits(summary, entry):
                    text = f"summary {(before or 0) + 1} of the ended games is damaged"
                    yield Damage(text, RecordKind.GAMES)
    async for fault in together(partial(_fault_of_log, store), games):
        if fault:
            yield Damage(fault, RecordKind.GAMES)


async def _fault_of_log(store: Store, game_id: str) -> str | None:
    try:
        game = await load(store, game_id)
    except (BadEntry, StoreDamaged) as damage:
        return f"the log of game {game_id} cannot be read: {damage}"
    if game and game.record.ended and not game.state.phase.ended:
        return f"the log of game {game_id} is cut short"
    return None


def _fits(model: TypeAdapter[Any], value: bytes | None) -> bool:
    try:
        model.validate_json(value or b"")
    except ValidationError:
        return False
    return True
