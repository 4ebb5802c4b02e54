"""Compares what the players did with what the store holds."""

from collections import Counter

from benchmarks.soak.players import Move, Table
from engine.game import commands as cmd
from engine.game.phase import Phase
from eventstore.log.audit import audit
from eventstore.log.chain import BadEntry, Entry, entries
from eventstore.log.export import export_of
from eventstore.log.projector import load
from eventstore.scores.feed import read_feed
from eventstore.stores.port import Store


async def misses(store: Store, tables: list[Table]) -> list[str]:
    scored = Counter([summary.game async for summary in read_feed(store)])
    found = []
    for table in (table for table in tables if not table.doomed):
        try:
            faults = await _faults(store, table)
        except BadEntry as damage:
            faults = [f"fails the audit: {damage}"]
        if (times := scored[table.game]) != 1:
            faults.append(f"was scored {times} times")
        found += [f"game {table.game or '(never opened)'} {fault}" for fault in faults]
    return found


async def computers_statements(store: Store, tables: list[Table]) -> int:
    count = 0
    for table in tables:
        if table.computers and not table.doomed and (game := await load(store, table.game)):
            count += sum(
                each.player in game.state.lobby.computers for each in game.state.statements
            )
    return count


async def _faults(store: Store, table: Table) -> list[str]:
    game = await load(store, table.game)
    if game is None:
        return ["has no log"]
    log = await store.read(table.game)
    faults, accepted = [], Counter[Move]()
    if audit(export_of(game, log)).state.phase is not Phase.FINISHED:
        faults.append(f"was stopped: {game.state.stop_cause}")
    for entry in entries(table.game, log, Entry):
        command = entry.command
        if isinstance(command, cmd.ByPlayer) and (user := game.record.members[command.player].user):
            move = Move(user, command.type, _detail(command))
            if entry.refusal:
                faults.append(f"refused {move}: {entry.refusal.why}")
            else:
                accepted[move] += 1
    faults += [f"lacks {move}" for move in table.moves - accepted]
    return faults + [f"has one too many of {move}" for move in accepted - table.moves]


def _detail(command: cmd.ByPlayer) -> str:
    match command:
        case cmd.Pick(place=place) | cmd.Vote(target=place):
            return place
        case cmd.Claim(story=story):
            return story.role
    return ""
