"""Deflates each log entry on its way into SQLite. Hashes and exports see the plain bytes.

Redis keeps them plain: it compresses its own files, and an operator can read a stream there.
"""

import zlib

_MARK = b"\x01"
_WINDOW_BITS = -11
_MEMORY_LEVEL = 2
# Part of the storage format: a changed dictionary needs a new mark.
_DICTIONARY = (
    b'"settings":{"night_seconds":45,"day_seconds":300,"vote_seconds":45,"pace":"normal",'
    b'"lone_wolf":true,"random_drunk":false,"early_dawn":false},"plan":{"name":"basic","decks":[]}'
    b'{"card":"villager","team":"village","won":false,"feats":[]},"werewolf","troublemaker",'
    b'"start_clock","step":"timeout","clock_set","ends_at":,"reminders":[]'
    b'"claim","story":{"role":"","places":[],"faces":[]}},"events":[{"type":"claimed",'
    b'"join"joined"ready"readied"vote"voted","target":"p'
    b'{"v":1,"rules":1,"command":{"type":"pick","at":1,"player":"p1","round":1,"place":"p2"},'
    b'"events":[{"type":"chose","player":"p1","places":["p2"]}],"prev":"","hash":"'
)


def packed(entry: bytes) -> bytes:
    deflater = zlib.compressobj(wbits=_WINDOW_BITS, memLevel=_MEMORY_LEVEL, zdict=_DICTIONARY)
    return _MARK + deflater.compress(entry) + deflater.flush()


def unpacked(stored: bytes) -> bytes:
    """What is plain or damaged comes back as it is, for the hash chain to judge."""
    if not stored.startswith(_MARK):
        return stored
    try:
        return zlib.decompressobj(_WINDOW_BITS, zdict=_DICTIONARY).decompress(stored[1:])
    except zlib.error:
        return stored
