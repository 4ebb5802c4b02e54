"""The picture's colors, with one for each card."""

from itertools import cycle

from bot.replay.model import Replay
from engine.places import Place

NIGHT, BAND, PLATE, INK, FAINT = "#12152b", "#1c2140", "#363d6b", "#f4f1e8", "#a3aad0"
BLOOD, GOLD = "#ff5468", "#ffc933"
# Light enough for dark ink, and ordered so that neighbors differ.
_COLORS = (
    "#ff8a80", "#64c8ff", "#ffd54f", "#c3a0ff", "#6fe0a0", "#ff9ed8", "#ffab5e",
    "#5fe3dc", "#cbe65c", "#97a8ff", "#e8c9a8", "#b5e0f0", "#e58cf5", "#d5d8e0",
    "#8fcf6a", "#f47ba0", "#fff3a8", "#58b8b0",
)  # fmt: skip


def card_colors(replay: Replay) -> dict[Place, str]:
    """By the place where the card was dealt."""
    return {column.place: color for column, color in zip(replay.columns, cycle(_COLORS))}
