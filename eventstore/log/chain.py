"""One entry for each command, each holding the hash of the one before."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from hashlib import sha256
from typing import TypeVar

from pydantic import ValidationError

from engine.game.commands import Command, Open
from engine.game.events import Events
from engine.game.phase import Phase
from engine.game.state import State
from engine.refusals import Refusal
from engine.stored import Stored

FORMAT_VERSION = 3

_HASH_KEY = b',"hash":"'
_SEAL_BYTES = len(_HASH_KEY) + 64 + len(b'"}')


class Versioned(Stored, extra="ignore"):
    """All that an entry or an export's header has in every format, later ones too."""

    v: int


class Link(Versioned):
    """An entry without its command, which a projection has no use for and need not parse."""

    events: Events | None = None
    refusal: Refusal | None = None
    prev: str
    hash: str

    @property
    def result(self) -> Events | Refusal:
        return self.refusal or self.events or ()


class Entry(Link, extra="forbid"):
    rules: int
    command: Command


L = TypeVar("L", bound=Link)


class BadEntry(Exception):
    def __init__(self, number: int, fault: str) -> None:
        super().__init__(f"entry {number} {fault}")
        self.number = number


def genesis(game: str) -> str:
    """What the first entry follows. It ties a log to its game."""
    return sha256(game.encode()).hexdigest()


def sealed(
    state: State, command: Command, result: Events | Refusal, prev: str
) -> tuple[bytes, str]:
    """The bytes to store, and their hash. `state` is the game before the command."""
    rules = state.rules.version
    if isinstance(command, Open) and state.phase is Phase.UNOPENED:
        rules = command.rules
    if isinstance(result, Refusal):
        outcome = b'"refusal":' + _json(result)
    else:
        outcome = b'"events":[%s]' % b",".join(map(_json, result))
    body = b'{"v":%d,"rules":%d,"command":%s,%s,"prev":"%s"' % (
        FORMAT_VERSION, rules, _json(command), outcome, prev.encode()
    )  # fmt: skip
    digest = sha256(body).hexdigest()
    return b'%s%s%s"}' % (body, _HASH_KEY, digest.encode()), digest


def entries(game: str, lines: Iterable[bytes], kind: type[L]) -> Iterator[L]:
    """Read a log, and raise BadEntry where its chain first breaks."""
    head = genesis(game)
    for number, line in enumerate(lines, 1):
        digest = sha256(line[:-_SEAL_BYTES]).hexdigest()
        if line[-_SEAL_BYTES:] != b'%s%s"}' % (_HASH_KEY, digest.encode()):
            raise BadEntry(number, "was changed: it does not match its hash")
        try:
            entry = kind.model_validate_json(line)
        except ValidationError:
            entry = None  # The cause would quote the entry, which may hold a live secret.
        if not entry or entry.v > FORMAT_VERSION:
            raise BadEntry(number, too_new(line) or "is not one that this version can read")
        if entry.prev != head:
            raise BadEntry(number, "is missing or out of place: the chain breaks there")
        head = digest
        yield entry


def too_new(line: bytes) -> str | None:
    """What to say of an entry or a header in a later format, whatever else it holds."""
    with suppress(ValidationError):
        if (version := Versioned.model_validate_json(line).v) > FORMAT_VERSION:
            return f"has format {version}, which needs a newer version"
    return None


def _json(part: Stored) -> bytes:
    return part.model_dump_json(exclude_none=True).encode()
