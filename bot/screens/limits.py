"""How tall a game's message may be, so that it takes one phone's screen at most."""

from bot.table.model import Table
from engine.game.phase import Phase

MOST_WARNINGS = 3

_LINES = {Phase.LOBBY: 12, Phase.NIGHT: 8, Phase.DAY: 10, Phase.VOTE: 12}
"""With up to five players and an empty board."""
_SMALL_TABLE = 5
_MOST_FOR_A_BIG_TABLE = 6
_FOR_A_CLAIM_OR_A_WARNING = 2


def most_lines(table: Table) -> int:
    for_seats = min(max(len(table.seats) - _SMALL_TABLE, 0), _MOST_FOR_A_BIG_TABLE)
    on_the_board = len(table.seats) - len(table.silent) + len(table.warnings[:MOST_WARNINGS])
    return _LINES[table.view.phase] + for_seats + _FOR_A_CLAIM_OR_A_WARNING * on_the_board
