"""A message as it should be, and the slots in which a game has one."""

from collections.abc import Hashable
from hashlib import blake2s
from typing import NamedTuple

from bot.screens.markup import afterwards, without_countdowns
from bot.screens.play.heading import TimeLeft
from bot.screens.screen import Screen
from engine.settings import SECOND

MAIN = "main"
MENU = "editor"
"""Any other slot is a call to an absent player, or a private panel, named by a player's alias."""

_CLOCK_TOLERANCE = 3 * SECOND
_LAST_MOMENTS = 5 * SECOND


class Wanted(NamedTuple):
    chat: int
    edition: str
    """A new edition is a new message. Within one, the message is edited."""
    screen: Screen
    time: TimeLeft | None = None
    """What its countdown was drawn with."""
    last_call: bool = False
    """It warns that the period is about to end, which cannot wait for its turn."""
    own: Hashable = None
    """In a game alone, all in it that follows from the person's own doing."""

    @property
    def period(self) -> str:
        return self.edition.partition(".")[0]

    @property
    def digest(self) -> str:
        return self._digest(without_countdowns(self.screen.text))

    @property
    def news(self) -> str:
        """A digest that leaves out what matters little, such as whom the table waits for."""
        return self._digest(afterwards(self.screen.text))

    @property
    def is_about_to_end(self) -> bool:
        return bool(self.time and self.time.ends_at - self.time.now <= _LAST_MOMENTS)

    def corrects_countdown(self, shown: int | None) -> bool:
        """A countdown runs by itself, so it needs an edit only if its end has moved."""
        if not (self.time and shown) or self.is_about_to_end:
            return False
        return abs(self.time.ends_at - shown) > _CLOCK_TOLERANCE

    def _digest(self, text: str) -> str:
        return blake2s(repr((text, self.screen.keyboard)).encode(), digest_size=8).hexdigest()
