"""Finds a font for each character: one of the system's, or else the small one inside Pillow."""

from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path
from typing import cast

import platformdirs
import regex
import uharfbuzz as hb  # type: ignore[import-untyped]
from PIL import ImageFont

EM = 1024
"""Glyphs are measured in this many units to the font's size."""
FOLDERS: tuple[Path, ...] = (
    *(Path(folder, "fonts") for folder in ("/usr/share", "/usr/local/share", "C:/Windows")),
    *(Path(folder, "Fonts") for folder in ("/System/Library", "/Library")),
    platformdirs.user_data_path("fonts"),
)
# How the names of the best files begin, best first.
_FAMILIES = ("notosans-", "notosans[", "notosans", "dejavusans", "arial", "")
_DEBIAN_PACKAGES = {
    "fonts-noto-core": "éЖمשकก",
    "fonts-noto-cjk": "李さ김",
    "fonts-noto-color-emoji": "🐺",
}
# Chinese, Japanese and Korean draw some shared characters differently.
_SIMPLIFIED_CHINESE = "Noto Sans CJK SC"
_LOOKS_LIKE_EMOJI = regex.compile(r"\p{Emoji_Presentation}|[\ufe0f\u20e3]")
_NEEDS_NO_GLYPH = regex.compile(r"\p{DI}")


@lru_cache(maxsize=4096)
def font_for(grapheme: str, bold: bool = False) -> hb.Font | None:
    needed = [ord(character) for character in _NEEDS_NO_GLYPH.sub("", grapheme)]
    fonts = _fonts(bool(_LOOKS_LIKE_EMOJI.search(grapheme)), bold)
    return next((font for font in fonts if all(map(font.get_nominal_glyph, needed))), None)


def missing_packages() -> list[str]:
    """The Debian packages that would add a widely used script, or emoji."""
    return [name for name, sample in _DEBIAN_PACKAGES.items() if not all(map(font_for, sample))]


def _fonts(emoji: bool, bold: bool) -> Iterator[hb.Font]:
    """Best first. A file is opened only once a character is in none before it."""
    for file in _ranked(FOLDERS, emoji, bold):
        if face := _face(file):
            yield _font(face, bold)
    yield _font(_built_in(), bold)


@cache
def _ranked(folders: tuple[Path, ...], emoji: bool, bold: bool) -> list[Path]:
    def rank(file: Path) -> tuple[bool, bool, int, bool, str]:
        name = file.stem.lower()
        return (
            ("emoji" in name) != emoji,
            "italic" in name or "oblique" in name,
            next(number for number, family in enumerate(_FAMILIES) if name.startswith(family)),
            not name.endswith("-bold" if bold else "-regular"),
            name,
        )

    return sorted((file for folder in folders for file in folder.rglob("*.[ot]t[fc]")), key=rank)


@cache
def _face(file: Path) -> hb.Face | None:
    try:
        blob = hb.Blob.from_file_path(file)
    except hb.HarfBuzzError:
        return None
    faces = [hb.Face(blob, number) for number in range(hb.Face(blob).count)]
    face = max(faces, key=lambda face: face.get_name(1) == _SIMPLIFIED_CHINESE, default=None)
    return face if face and _usable(face) else None


def _usable(face: hb.Face) -> bool:
    """Outlines and PNG glyphs are drawn, and layers of color are not."""
    tables = set(face.table_tags)
    return (
        bool(tables & {"glyf", "CFF ", "CFF2", "CBDT", "sbix"})
        and not tables & {"COLR", "SVG "}
        # This one has a box for every character.
        and "lastresort" not in (face.get_name(1) or "").lower().replace(" ", "")
    )


@cache
def _built_in() -> hb.Face:
    """It has little more than ASCII."""
    return hb.Face(cast(ImageFont.FreeTypeFont, ImageFont.load_default(EM)).font_bytes)


@cache
def _font(face: hb.Face, bold: bool) -> hb.Font:
    font = hb.Font(face)
    font.scale = (EM, EM)
    font.set_variations({"wght": 700 if bold else 400})
    return font
