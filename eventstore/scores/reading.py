"""Reads records in such a way that a damaged one costs only itself."""

import logging
from collections.abc import Sequence

from pydantic import ValidationError

from eventstore.log.records import R, record_name
from eventstore.stores.port import RecordKind, Store, StoreDamaged

REBUILD = "stop the bot and run `onuw rebuild` to mend the scores"

log = logging.getLogger(__name__)


async def readable(
    store: Store, kind: RecordKind, keys: Sequence[str], model: type[R], advice: str = REBUILD
) -> dict[str, R | None]:
    """None for a record that does not exist. A damaged one is logged, and left out."""
    found: dict[str, R | None] = {}
    try:
        for key, value in zip(keys, await store.get(kind, keys), strict=True):
            found[key] = None if value is None else model.model_validate_json(value)
    except (StoreDamaged, ValidationError):
        if len(keys) == 1:
            log.error("%s is damaged; %s", record_name(kind, keys[0]), advice)
        else:
            for key in keys[len(found) :]:
                found |= await readable(store, kind, [key], model, advice)
    return found
