"""Finds a font for each character: the packaged Noto fonts first, then the system's."""

from collections.abc import Iterator
from functools import cache, lru_cache
from importlib.resources import files
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import platformdirs
import regex
import uharfbuzz as hb  # type: ignore[import-untyped]

EM = 1024
"""Glyphs are measured in this many units to the font's size."""
SYSTEM_FOLDERS = (
    *(Path(folder, "fonts") for folder in ("/usr/share", "/usr/local/share", "C:/Windows")),
    *(Path(folder, "Fonts") for folder in ("/System/Library", "/Library")),
    platformdirs.user_data_path("fonts"),
)
_PACKAGES = ("manimgx_fonts", "manimgx_fonts_cjk")
_TEXT, _EMOJI = "NotoSans[wght].ttf", "NotoEmoji[wght].ttf"
# Chinese, Japanese and Korean draw some shared characters differently.
_SIMPLIFIED_CHINESE = "Noto Sans CJK SC"
_LOOKS_LIKE_EMOJI = regex.compile(r"\p{Emoji_Presentation}|[\ufe0f\u20e3]")
_NEEDS_NO_GLYPH = regex.compile(r"\p{DI}")


class Typeface(NamedTuple):
    file: Path
    number: int
    """A file may hold several."""


@cache
def font(typeface: Typeface, weight: int = 400) -> hb.Font:
    loaded = hb.Font(hb.Face(hb.Blob.from_file_path(typeface.file), typeface.number))
    loaded.scale = (EM, EM)
    loaded.set_variations({"wght": weight})
    return loaded


def covers(typeface: Typeface, grapheme: str) -> bool:
    glyph_of = font(typeface).get_nominal_glyph
    return all(glyph_of(ord(character)) for character in _NEEDS_NO_GLYPH.sub("", grapheme))


@lru_cache(maxsize=4096)
def typeface_for(grapheme: str) -> Typeface | None:
    first = _EMOJI if _LOOKS_LIKE_EMOJI.search(grapheme) else _TEXT
    packaged = sorted(_packaged(), key=lambda typeface: typeface.file.name != first)
    return next((t for t in chain(packaged, _of_the_system()) if covers(t, grapheme)), None)


@cache
def _packaged() -> list[Typeface]:
    found = [t for package in _PACKAGES for t in _typefaces_in(Path(str(files(package))))]
    return sorted(found, key=lambda typeface: "Italic" in typeface.file.name)


def _of_the_system() -> Iterator[Typeface]:
    # A generator, so that the folders are read only once a character needs them.
    for folder in SYSTEM_FOLDERS:
        yield from _typefaces_in(folder)


@cache
def _typefaces_in(folder: Path) -> list[Typeface]:
    found = []
    for file in sorted(folder.rglob("*.[ot]t[fc]"), key=lambda f: ("Sans" not in f.name, f)):
        try:
            blob = hb.Blob.from_file_path(file)
        except hb.HarfBuzzError:
            continue
        faces = [hb.Face(blob, number) for number in range(hb.Face(blob).count)]
        face = max(faces, key=lambda f: f.get_name(1) == _SIMPLIFIED_CHINESE, default=None)
        if face and _has_true_outlines(face):
            found.append(Typeface(file, face.index))
    return found


def _has_true_outlines(face: hb.Face) -> bool:
    """Color fonts have none, and a last resort font has a box for every character."""
    tables = set(face.table_tags)
    return (
        bool(tables & {"glyf", "CFF ", "CFF2"})
        and not tables & {"COLR", "CBDT", "sbix", "SVG "}
        and "lastresort" not in (face.get_name(1) or "").lower().replace(" ", "")
    )
