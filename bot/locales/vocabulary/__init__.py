"""The words that people type in each language. `en.toml` explains the format."""

import tomllib
from collections.abc import Mapping
from functools import cache
from pathlib import Path


@cache
def vocabulary(language: str, section: str = "words") -> Mapping[str, tuple[str, ...]]:
    """The phrases of one section, by what they mean. A language with no file uses English's."""
    file = Path(__file__).with_name(f"{language}.toml")
    if not file.exists():
        return vocabulary("en", section)
    entries = tomllib.loads(file.read_text(encoding="utf-8")).get(section, {})
    return {
        meaning: tuple(phrase.strip() for phrase in phrases.split(",") if phrase.strip())
        for meaning, phrases in entries.items()
    }
