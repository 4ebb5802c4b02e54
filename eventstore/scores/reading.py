"""Reads records in such a way that a damaged one costs only itself."""

import logging
from collections.abc import Sequence

from pydantic import ValidationError

from eventstore.log.records import R
from eventstore.stores.port import RecordKind, Store, StoreDamaged

REBUILD = "stop the bot and run `onuw rebuild` to mend the scores"

# Their keys hold a person's id, which no log line does.
_PERSONAL = (RecordKind.PLAYER_SCORES, RecordKind.MEMBER_SCORES)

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
            record = "a record" if kind in _PERSONAL else f"the record {keys[0]!r}"
            log.error("%s of %r is damaged; %s", record, kind.value, advice)
        else:
            for key in keys[len(found) :]:
                found |= await readable(store, kind, [key], model, advice)
    return found
