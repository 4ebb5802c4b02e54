"""A color for each card, the same in the picture and on the page."""

from bot.replay.model import Replay
from engine.places import Place

# Light enough for dark ink, and ordered so that neighbors differ.
_COLORS = (
    "#ff8a80", "#64c8ff", "#ffd54f", "#c3a0ff", "#6fe0a0", "#ff9ed8", "#ffab5e",
    "#5fe3dc", "#cbe65c", "#97a8ff", "#e8c9a8", "#b5e0f0", "#e58cf5", "#d5d8e0",
)  # fmt: skip


def card_colors(replay: Replay) -> dict[Place, str]:
    """By the place where the card was dealt."""
    return {column.place: _COLORS[index] for index, column in enumerate(replay.columns)}
