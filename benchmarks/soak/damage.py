"""Spoils what Redis holds for one game in play."""

from benchmarks.soak.players import Table
from eventstore.stores.port import RecordKind
from eventstore.stores.redis.batch import LOG_PREFIX, RECORDS_PREFIX
from tests.redis_server import RedisServer

LOG = "log"
PARTS = (LOG, RecordKind.SENT, RecordKind.GAMES, RecordKind.PEOPLE, RecordKind.GROUPS)
_FATAL = (LOG, RecordKind.GAMES)


def damage(redis: RedisServer, table: Table, part: str) -> None:
    if part == LOG:
        redis.ask("SET", LOG_PREFIX + table.game, "no stream")
    else:
        keys = {RecordKind.PEOPLE: table.people[0].id, RecordKind.GROUPS: table.chat.id}
        redis.ask("HSET", RECORDS_PREFIX + part, keys.get(part, table.game), '{"cut sho')
    if part in _FATAL:
        table.doom()
