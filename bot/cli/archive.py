"""`onuw games`, `replay`, `export` and `audit`."""

import json
import sys
from argparse import Namespace
from datetime import UTC, datetime
from pathlib import Path

from bot.cli.arguments import DAY, start_of
from bot.cli.exits import CHECK_FAILED, Failed, emit
from bot.cli.upkeep import with_store
from bot.locales import ENGLISH, words
from bot.replay import formats
from bot.replay.model import replay_of
from bot.replay.story import story
from bot.screens.markup import as_plain, visible
from bot.screens.roster import Roster
from engine.settings import SECOND
from eventstore.log.chain import BadEntry
from eventstore.log.export import MOST_EXPORT_BYTES, Export, NotAnExport, parse_export
from eventstore.service.archive import (
    Filter,
    NotAvailable,
    audited,
    export_all,
    export_game,
    list_games,
)
from eventstore.service.handle import GameHandle
from eventstore.stores.port import Store


def games(args: Namespace) -> None:
    if args.since and args.until and args.since > args.until:
        raise Failed(f"--since {args.since} is after --until {args.until}")
    wanted = Filter(
        chat=args.chat,
        phase=args.phase,
        since=start_of(args.since) if args.since else None,
        before=start_of(args.until) + DAY if args.until else None,
    )
    listings = with_store(lambda store: list_games(store, wanted))
    if args.json:
        emit(json.dumps([listing._asdict() for listing in listings]))
        return
    if not listings:
        print("No games yet." if wanted == Filter() else "No game matches.", file=sys.stderr)
    for game in listings:
        opened = datetime.fromtimestamp(game.opened_at / SECOND, UTC)
        emit(f"{game.id}  {opened:%Y-%m-%d %H:%M} UTC  {game.phase:<8}  chat {game.chat_id}")


def export(args: Namespace) -> None:
    async def stream(store: Store) -> None:
        async for each in export_all(store):
            sys.stdout.buffer.write(bytes(each))

    if args.all == (args.game is not None):
        raise Failed("name one GAME, or give --all (see onuw export --help)")
    if args.all:
        with_store(stream)
    else:
        sys.stdout.buffer.write(bytes(_stored(args.game)))


def audit(args: Namespace) -> None:
    export = _stored_or_file(args.game)
    game = _audited(export)
    emit(f"Game {game.id} passes: {len(export.log)} entries, the deal and every outcome.")
    emit(f"commitment {game.revealed().commitment}")
    emit(f"seed       {game.revealed().seed}")
    emit(f"head       {game.head}")


def replay(args: Namespace) -> None:
    suffix = args.output.suffix[1:].lower() if args.output else ""
    args.format = args.format or (suffix if suffix in ("json", "html", "png") else "text")
    if args.output and args.output.resolve() == Path(args.game).resolve():
        raise Failed(f"{args.output} is the export itself; name another file to write")
    if args.format == "png" and not args.output and sys.stdout.isatty():
        raise Failed("a picture cannot go to the terminal; add -o replay.png")
    game = _audited(_stored_or_file(args.game))
    roster = Roster(words(ENGLISH), game.record)
    model = replay_of(roster, game)
    if not model.columns and args.format in ("html", "png"):
        raise Failed(f"game {model.game} was stopped before the deal, so there is nothing to draw")
    if args.format == "text":
        content = as_plain(story(roster, model)).encode() + b"\n"
    else:
        render = {"json": formats.scenario, "html": formats.page, "png": formats.picture}
        content = render[args.format](model)
    if args.output:
        args.output.write_bytes(content)
    else:
        sys.stdout.buffer.write(content)


def _audited(export: Export) -> GameHandle:
    try:
        return audited(export)
    except BadEntry as wrong:
        raise Failed(f"game {export.header.game} fails: {wrong}", CHECK_FAILED) from None


def _stored_or_file(name: str) -> Export:
    if name.strip().isalnum() and not Path(name).is_file():
        return _stored(name)
    try:
        with sys.stdin.buffer if name == "-" else Path(name).open("rb") as file:
            export = parse_export(file.read(MOST_EXPORT_BYTES + 1))
    except NotAnExport as refusal:
        raise Failed(f"{name}: {refusal}") from None
    for player in export.header.players.values():
        if player.label is not None and visible(player.label, 32) != player.label:
            raise Failed(f"{name}: it is not an export: a label holds characters that none can")
    return export


def _stored(name: str) -> Export:
    game_id = name.strip().lower()
    try:
        return with_store(lambda store: export_game(store, game_id))
    except NotAvailable as why:
        raise Failed(str(why)) from None
    except BadEntry as wrong:
        raise Failed(f"game {game_id} fails: {wrong}", CHECK_FAILED) from None
