"""Lists the stored games."""

from typing import NamedTuple

from pydantic import ValidationError

from eventstore.log.chain import BadEntry
from eventstore.log.projector import project
from eventstore.log.records import GameRecord, Group
from eventstore.stores.port import RecordKind, Store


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


async def _phase(store: Store, record: GameRecord) -> str:
    try:
        return project(record, await store.read(record.id)).state.phase
    except BadEntry:
        return "damaged"
