"""Smooth shapes and text, placed in the points of a phone's screen."""

from collections.abc import Sequence
from io import BytesIO
from typing import Literal

from PIL import Image, ImageDraw

from bot.replay.drawing.lettering import BOLD, REGULAR, shaped

WIDTH = 390
PIXELS_PER_POINT = 3
SMALLEST_TEXT = 9.0
# Pillow's shapes have jagged edges, so all is drawn larger and then reduced.
_OVERSAMPLING = 2
_SCALE = PIXELS_PER_POINT * _OVERSAMPLING

Point = tuple[float, float]
Anchor = Literal["start", "middle", "end"]
_SHIFT = {"start": 0.5, "middle": 0.0, "end": -0.5}


class Canvas:
    """x runs in the direction of reading, so a mirrored canvas needs no layout of its own."""

    def __init__(self, height: float, background: str, *, mirrored: bool) -> None:
        self._image = Image.new("RGB", (WIDTH * _SCALE, round(height) * _SCALE), background)
        self._pen = ImageDraw.Draw(self._image)
        self._mirrored = mirrored

    def box(self, middle: Point, size: Point, radius: float, fill: str) -> None:
        (x, y), across, down = self._pixel(middle), size[0] * _SCALE / 2, size[1] * _SCALE / 2
        corners = [round(side) for side in (x - across, y - down, x + across, y + down)]
        self._pen.rounded_rectangle(corners, round(radius * _SCALE), fill)

    def disc(self, middle: Point, radius: float, fill: str, edge: str | None = None) -> None:
        self._pen.circle(self._pixel(middle), radius * _SCALE, fill, edge, _SCALE * 3 // 2)

    def diamond(self, middle: Point, radius: float, fill: str) -> None:
        self._pen.regular_polygon((self._pixel(middle), radius * _SCALE), 4, 45, fill)

    def shape(self, corners: Sequence[Point], fill: str) -> None:
        self._pen.polygon([self._pixel(corner) for corner in corners], fill)

    def line(self, points: Sequence[Point], width: float, color: str) -> None:
        self._pen.line([self._pixel(p) for p in points], color, round(width * _SCALE), "curve")

    def text(
        self,
        text: str,
        at: Point,
        size: float,
        color: str,
        *,
        anchor: Anchor = "middle",
        bold: bool = False,
        room: float = WIDTH,
        sideways: bool = False,
    ) -> None:
        """Text that needs more than `room` is first made smaller, and then cut short.

        Sideways text is anchored by its top ("start") or its bottom ("end").
        """
        weight = BOLD if bold else REGULAR
        line = shaped(text, weight, room / min(size, SMALLEST_TEXT))
        if not line.width:
            return
        size = min(size, room / line.width)
        mask, shift = line.mask(size * _SCALE), _SHIFT[anchor] * line.width * size
        if sideways:
            mask = mask.rotate(-90 if self._mirrored else 90, expand=True)
        x, y = self._pixel((at[0], at[1] + shift) if sideways else (at[0] + shift, at[1]))
        self._image.paste(color, (round(x - mask.width / 2), round(y - mask.height / 2)), mask)

    def png(self) -> bytes:
        file = BytesIO()
        self._image.reduce(_OVERSAMPLING).save(file, "PNG", compress_level=3)
        return file.getvalue()

    def _pixel(self, point: Point) -> Point:
        x, y = point
        return (WIDTH - x if self._mirrored else x) * _SCALE, y * _SCALE
