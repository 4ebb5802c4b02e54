"""What players are saying on buttons. A restart loses only the step that is open."""

from typing import NamedTuple

from cachetools import TTLCache

from bot.runtime.loop_time import loop_time
from engine.game.statements import Remark
from engine.places import Player

_KEPT_SECONDS = 60
"""After this long, a tap on a role starts a new story."""
_DOUBLE_TAP_SECONDS = 1


class _Draft(NamedTuple):
    picks: tuple[str, ...]
    at: float
    remark: Remark | None = None
    """It waits for the player whom it is about."""


class Drafts:
    def __init__(self) -> None:
        self._drafts: TTLCache[tuple[str, Player], _Draft] = TTLCache(
            100_000, _KEPT_SECONDS, timer=loop_time
        )

    def picks(self, game_id: str, player: Player) -> tuple[str, ...]:
        draft = self._drafts.get((game_id, player))
        return draft.picks if draft else ()

    def is_double_tap(self, game_id: str, player: Player, pick: str) -> bool:
        draft = self._drafts.get((game_id, player))
        if not draft or draft.picks[-1:] != (pick,):
            return False
        return loop_time() - draft.at < _DOUBLE_TAP_SECONDS

    def keep(self, game_id: str, player: Player, picks: tuple[str, ...]) -> None:
        self._drafts[game_id, player] = _Draft(picks, loop_time())

    def remark(self, game_id: str, player: Player) -> Remark | None:
        draft = self._drafts.get((game_id, player))
        return draft.remark if draft else None

    def begin_remark(self, game_id: str, player: Player, kind: Remark | None) -> None:
        self._drafts[game_id, player] = _Draft((), loop_time(), kind)
