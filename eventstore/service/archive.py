"""Reads stored games and exports. It writes nothing, so it works beside a running bot."""

from typing import NamedTuple

from pydantic import ValidationError

from eventstore.log.audit import audit
from eventstore.log.chain import BadEntry
from eventstore.log.export import Export, export_of
from eventstore.log.projector import project
from eventstore.log.records import GameRecord, Group, fetch
from eventstore.service.handle import GameHandle
from eventstore.stores.port import RecordKind, Store, StoreDamaged


class NotAvailable(Exception):
    """Its message says why the game cannot be read."""


class Listing(NamedTuple):
    opened_at: int
    id: str
    chat_id: int
    topic: int | None
    phase: str


async def list_games(store: Store) -> list[Listing]:
    """Oldest first. A game whose log cannot be read has the phase `damaged`."""
    moved = {
        int(group): Group.model_validate_json(value).moved_to
        async for group, value in store.scan(RecordKind.GROUPS)
    }
    listings = []
    async for game_id, value in store.scan(RecordKind.GAMES):
        try:
            record = GameRecord.model_validate_json(value)
        except ValidationError:
            listings.append(Listing(0, game_id, 0, None, "damaged"))
            continue
        if not record.log_deleted:
            phase = record.ended or await _phase(store, record)
            chat = moved.get(record.group) or record.group
            listings.append(Listing(record.opened_at, record.id, chat, record.topic, str(phase)))
    return sorted(listings)


async def export_game(store: Store, game_id: str) -> Export:
    """Only of a game that has ended. Raises NotAvailable, or BadEntry for a damaged log."""
    record = (
        await fetch(store, RecordKind.GAMES, game_id, GameRecord) if game_id.isalnum() else None
    )
    if record is None:
        raise NotAvailable(f"no game {game_id} is stored; onuw games lists those that are")
    if record.log_deleted:
        raise NotAvailable(f"the log of game {game_id} was deleted after the retention period")
    log = await store.read(game_id)
    game = project(record, log)
    if not (game.state.phase.ended or record.ended):
        raise NotAvailable(f"game {game_id} is still in play; its log is secret until it ends")
    return export_of(game, log)


def audited(export: Export) -> GameHandle:
    """Raises BadEntry for the first entry that is wrong or missing."""
    return GameHandle(audit(export))


async def _phase(store: Store, record: GameRecord) -> str:
    try:
        return project(record, await store.read(record.id)).state.phase
    except (BadEntry, StoreDamaged):
        return "damaged"
