"""Checks a game from its export alone, by deciding every command again."""

from engine.game.decide import decide
from engine.game.events import Dealt, Events, Opened
from engine.refusals import Refusal
from engine.rulesets import RULESETS
from eventstore.log.chain import BadEntry, Entry, entries
from eventstore.log.export import Export
from eventstore.log.projector import Game, unopened


def audit(export: Export) -> Game:
    """Raises BadEntry for the first entry that is wrong or missing."""
    game = unopened(export.record)
    for number, entry in enumerate(entries(export.header.game, export.log, Entry), 1):
        if game.state.phase.ended:
            raise BadEntry(number, "follows the end of the game")
        if entry.rules not in RULESETS:
            raise BadEntry(number, f"has rules version {entry.rules}, which needs a newer version")
        decided = decide(game.state, entry.command)
        if decided != entry.result or (entry.refusal and entry.events):
            raise BadEntry(number, _difference(decided, entry))
        was_dealt = bool(game.state.dealt)
        game = game.after(entry.result, entry.hash)
        if entry.rules != game.state.rules.version:
            raise BadEntry(number, "names other rules than the game was opened with")
        if game.state.dealt and not was_dealt:
            _check_labels(game, number)
    if not game.state.phase.ended:
        raise BadEntry(game.version + 1, "is missing: the log stops before the game's end")
    return game


def _difference(decided: Events | Refusal, entry: Entry) -> str:
    if not isinstance(decided, Refusal):
        for ours, theirs in zip(decided, entry.events or (), strict=False):
            if isinstance(ours, Dealt) and ours != theirs:
                return "records a deal that the seed does not give"
            if isinstance(ours, Opened) and ours.commitment != getattr(theirs, "commitment", None):
                return "records a commitment that is not the seed's"
    return f"records an outcome of '{entry.command.type}' that the rules do not give"


def _check_labels(game: Game, number: int) -> None:
    for alias in game.state.players:
        member = game.record.members.get(alias)
        erased = member and member.label is None
        if not erased and (not member or member.label_hash != game.state.label_hashes.get(alias)):
            raise BadEntry(number, f"froze another label for {alias!r} than the first line gives")
