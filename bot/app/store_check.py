"""`onuw doctor --store`: what is damaged in the store, and what to do about each."""

from collections.abc import AsyncIterator

from bot.app.finding import Finding
from bot.delivery.sent import Sent
from bot.intake.incoming import Incoming
from eventstore.scores.reading import REBUILD
from eventstore.service.inspection import damage_in, has_games
from eventstore.stores.port import RecordKind, Store

_CURES = {
    None: "to keep the rest, run `onuw backup FILE`, and `onuw restore FILE` into an empty store",
    RecordKind.GAMES: "only that game is lost, and `onuw restore` of an earlier backup has it",
    RecordKind.GROUPS: "its next game writes it anew, and an admin can set /settings again",
    RecordKind.PEOPLE: "their next game, or /start in private, writes it anew",
    RecordKind.SENT: "the next `onuw run` posts that game's messages again",
    RecordKind.WAITING: "the next `onuw run` drops that one request",
    RecordKind.GROUP_SCORES: REBUILD,
    RecordKind.MEMBER_SCORES: REBUILD,
    RecordKind.PLAYER_SCORES: REBUILD,
    RecordKind.SOLVERS: "one puzzle streak is lost, and their next answer writes it anew",
    RecordKind.GROUP_SOLVERS: "the next person to solve a puzzle there writes it anew",
}


async def damage_findings(store: Store) -> AsyncIterator[Finding]:
    whole = True
    async for text, part in damage_in(store, {RecordKind.SENT: Sent, RecordKind.WAITING: Incoming}):
        whole = False
        yield Finding(False, f"{text}; {_CURES[part]}")
    if not whole:
        return
    if await has_games(store):
        yield Finding(True, "every record and log can be read, and every hash chain is whole")
    else:
        hint = "if it should, check ONUW_DATA_DIR and REDIS_URL"
        yield Finding(False, f"the store holds no game; {hint}", optional=True)
