"""One line of text in any script, shaped by HarfBuzz. Pillow alone cannot join Arabic letters."""

import math
import unicodedata
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

import regex
import uharfbuzz as hb  # type: ignore[import-untyped]
from bidi import algorithm as bidi  # type: ignore[import-untyped]
from PIL import Image

from bot.replay.drawing.fonts import EM, Typeface, font, typeface_for

REGULAR, BOLD = 500, 700
_GRAPHEME = regex.compile(r"\X")
_DIRECTION_CONTROL = regex.compile(r"\p{Bidi_Control}")
_WORDY = regex.compile(r"[\p{L}\p{N}]")
# In ems: the mask's height, and how far its middle lies above the baseline.
_HEIGHT, _MIDDLE = 2, 0.35


class Glyph(NamedTuple):
    font: hb.Font
    id: int
    x: float
    y: float


class Line(NamedTuple):
    """Glyphs from left to right, measured in ems."""

    glyphs: tuple[Glyph, ...]
    width: float

    def mask(self, size: float) -> Image.Image:
        """The ink at `size` pixels to the em, centered, with room for what overhangs."""
        width, height = math.ceil((self.width + 1) * size), math.ceil(_HEIGHT * size)
        left, baseline = (width - self.width * size) / 2, height / 2 - _MIDDLE * size
        raster = hb.RasterDraw()
        raster.extents = hb.RasterExtents(0, 0, width, height, 0)
        for glyph in self.glyphs:
            x, y = left + glyph.x * size, baseline + glyph.y * size
            raster.transform = (size / EM, 0, 0, size / EM, x, y)
            raster.draw_glyph(glyph.font, glyph.id)
        ink = raster.render()
        return Image.frombytes("L", (width, height), ink.buffer, "raw", "L", ink.extents.stride, -1)


def drawable(text: str) -> str:
    """The text without the ornaments that no font has. Empty if it would lose a letter."""
    kept = []
    for grapheme in _GRAPHEME.findall(_DIRECTION_CONTROL.sub("", text)):
        # The plain form turns the mathematical letters of fancy names into common ones.
        for form in (grapheme, unicodedata.normalize("NFKC", grapheme)):
            if typeface_for(form):
                kept.append(form)
                break
        else:
            if _WORDY.search(grapheme):
                return ""
    return "".join(kept).strip()


def shaped(text: str, weight: int = REGULAR, most: float = math.inf) -> Line:
    """What is drawable of the text, cut short if it is wider than `most` ems."""
    graphemes = _GRAPHEME.findall(drawable(text))
    line = _line(graphemes, weight)
    while line.width > most and graphemes:
        graphemes.pop()
        line = _line([*graphemes, "…"], weight)
    return line


def _line(graphemes: list[str], weight: int) -> Line:
    glyphs, x = [], 0
    for text, typeface, right_to_left in _runs(graphemes):
        buffer, run_font = hb.Buffer(), font(typeface, weight)
        buffer.add_str(text)
        buffer.direction = "rtl" if right_to_left else "ltr"
        buffer.guess_segment_properties()
        hb.shape(run_font, buffer)
        for info, at in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True):
            glyphs.append(Glyph(run_font, info.codepoint, (x + at.x_offset) / EM, at.y_offset / EM))
            x += at.x_advance
    return Line(tuple(glyphs), x / EM)


def _runs(graphemes: list[str]) -> Iterator[tuple[str, Typeface, bool]]:
    """Stretches of one font and direction, from left to right, each in its reading order."""
    for (typeface, level), run in groupby(
        _from_left_to_right(graphemes), lambda item: (typeface_for(graphemes[item[0]]), item[1])
    ):
        if typeface:
            yield "".join(graphemes[index] for index, _ in sorted(run)), typeface, level % 2 == 1


def _from_left_to_right(graphemes: list[str]) -> list[tuple[int, int]]:
    """Each grapheme's index and bidi level. `get_display` would give only a reordered string."""
    # Characters newer than Python's tables have no class, and count as neutral.
    firsts = "".join(g[0] if unicodedata.bidirectional(g[0]) else "?" for g in graphemes)
    storage, level = bidi.get_empty_storage(), bidi.get_base_level(firsts)
    storage.update(base_level=level, base_dir="LR"[level])
    bidi.get_embedding_levels(firsts, storage)
    for index, character in enumerate(storage["chars"]):
        character["index"] = index
    bidi.explicit_embed_and_overrides(storage, False)
    bidi.resolve_weak_types(storage, False)
    bidi.resolve_neutral_types(storage, False)
    bidi.resolve_implicit_levels(storage, False)
    bidi.reorder_resolved_levels(storage, False)
    return [(character["index"], character["level"]) for character in storage["chars"]]
