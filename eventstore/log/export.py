"""An ended game as one file: a line with the players' labels, then its log."""

from io import BytesIO
from typing import Annotated, Literal, NamedTuple

from pydantic import Field, ValidationError

from engine.places import Player
from engine.stored import Stored
from eventstore.encodings import read_lines
from eventstore.log.chain import Versioned, too_new
from eventstore.log.projector import Game
from eventstore.log.records import GameRecord, Member

MOST_EXPORT_BYTES = 8 * 2**20


class NotAnExport(Exception):
    pass


class Label(Stored):
    """Both are null for a person who was erased."""

    label: Annotated[str, Field(max_length=32)] | None
    salt: str | None


class Header(Stored):
    export: Literal["onuw"]
    v: int
    game: Annotated[str, Field(pattern=r"^[a-z0-9]{1,32}$")]
    players: dict[Annotated[Player, Field(pattern=r"^p[0-9]+$")], Label]


class Export(NamedTuple):
    header: Header
    log: list[bytes]

    @property
    def record(self) -> GameRecord:
        members = {
            alias: Member(None, label.label, label.salt)
            for alias, label in self.header.players.items()
        }
        return GameRecord(id=self.header.game, group=0, opened_at=0, members=members)

    def __bytes__(self) -> bytes:
        return b"\n".join([self.header.model_dump_json().encode(), *self.log, b""])


def export_of(game: Game, log: list[bytes]) -> Export:
    members = {alias: game.record.members[alias] for alias in game.state.players}
    players = {alias: Label(label=m.label, salt=m.salt) for alias, m in members.items()}
    # The log's own format, so that an old game exports as the same bytes in every release.
    version = Versioned.model_validate_json(log[-1]).v
    return Export(Header(export="onuw", v=version, game=game.record.id, players=players), log)


def parse_export(content: bytes) -> Export:
    if len(content) > MOST_EXPORT_BYTES:
        raise NotAnExport(f"it is over the {MOST_EXPORT_BYTES // 2**20} MB limit for an export")
    saved = read_lines(BytesIO(content), MOST_EXPORT_BYTES)
    lines = [line.strip().encode() for line in saved if line.strip()]
    if not lines:
        raise NotAnExport("it is empty")
    first = lines[0]
    if fault := too_new(first):
        raise NotAnExport(f"it {fault}")
    try:
        header = Header.model_validate_json(first)
    except ValidationError:
        raise NotAnExport("it is not an export: its first line is no export's header") from None
    if any(line.startswith(b'{"export":') for line in lines[1:]):
        raise NotAnExport("it holds several games; split it at each line with the key `export`")
    return Export(header, lines[1:])
