"""The small things that the picture is made of."""

from enum import Enum, auto

from bot.replay.drawing.canvas import Canvas, Point
from bot.replay.palette import INK, NIGHT


class Sign(Enum):
    AWAKE = auto()
    LOOK = auto()
    TOUCH = auto()


def draw_sign(canvas: Canvas, sign: Sign, at: Point) -> None:
    x, y = at
    if sign is Sign.AWAKE:
        canvas.disc(at, 8.5, NIGHT, INK)
        canvas.disc(at, 3.5, INK)
    elif sign is Sign.TOUCH:
        canvas.diamond(at, 7.5, NIGHT)
        canvas.diamond(at, 5.5, INK)
    else:
        for half_width, half_height, color in ((10.5, 6.5, NIGHT), (8.5, 5, INK)):
            lid = [(t / 8 * half_width, (1 - (t / 8) ** 2) * half_height) for t in range(-8, 8)]
            canvas.shape([(x + s * dx, y + s * dy) for s in (1, -1) for dx, dy in lid], color)
        canvas.disc(at, 2.8, NIGHT)


def draw_arrow(canvas: Canvas, at: Point, toward: int, color: str) -> None:
    """`toward` is 1 for the direction of reading, and -1 for the other."""
    x, y = at
    for size, fill in ((9, NIGHT), (6.5, color)):
        back = x - toward * size * 0.6
        canvas.shape([(x + toward * size, y), (back, y - size), (back, y + size)], fill)


def draw_badge(canvas: Canvas, emblem: str, at: Point, color: str) -> None:
    """Emoji have colors of their own, and show best on a dark ground."""
    canvas.disc(at, 9.7, NIGHT, color)
    canvas.text(emblem, at, 10, INK, bold=True, room=15)


def draw_token(canvas: Canvas, emblem: str, at: Point) -> None:
    """It is square and light, so that it is not taken for a card's badge."""
    canvas.box(at, (17.5, 17.5), 3, INK)
    canvas.text(emblem, at, 11, NIGHT, bold=True, room=15)
