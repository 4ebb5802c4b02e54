"""What people type in each language: its words (`.toml`), and examples of its talk (`.txt`).

`en.toml` and `en.txt` explain the formats. `make train` writes the `.json` files.
"""

import re
import tomllib
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from random import Random

from pydantic import TypeAdapter, ValidationError

from eventstore.encodings import read_lines

FOLDER = Path(__file__).parent
_CHOICES = re.compile(r"\(([^()]*\|[^()]*)\)")
# Chinese and Arabic keyboards have commas of their own. Beside a bar, one is a word.
_COMMA = re.compile(r",|(?<!\|)[，、،](?!\|)")
_LONGEST_LINE = 2**16
_WORD_LIST = TypeAdapter(dict[str, dict[str, str]])


def vocabulary(language: str, section: str = "words") -> Mapping[str, tuple[str, ...]]:
    """The phrases of one section, by what they mean. A language with no file uses English's."""
    return _sections(language).get(section, {})


def in_every_language(*meanings: str) -> Iterator[str]:
    """The phrases with these meanings. No word list stays in memory for it."""
    for file in FOLDER.glob("*.toml"):
        listed = _read(file).get("words", {})
        for meaning in meanings:
            yield from listed.get(meaning, ())


def examples(file: Path) -> dict[str, list[str]]:
    """The lines under each `[heading]`."""
    found: dict[str, list[str]] = {}
    lines: list[str] | None = None
    for number, written in enumerate(_lines(file), 1):
        line = written.strip()
        if line.startswith("["):
            lines = found.setdefault(line.strip("[] "), [])
        elif line and not line.startswith("#"):
            if lines is None:
                raise ValueError(f"{file}, line {number}: an example needs a [heading] above it")
            lines += _wordings(line)
    return found


def _wordings(line: str) -> list[str]:
    """A line with choices, as in `(who|whom) do you (trust|believe)`, has each of them twice."""
    parts = [part.split("|") for part in _CHOICES.split(line)]
    random = Random(line)
    most = max(map(len, parts))
    turns = [[each for _ in range(2 * most) for each in random.sample(p, len(p))] for p in parts]
    return list(dict.fromkeys("".join(turn[at] for turn in turns) for at in range(2 * most)))


@cache
def _sections(language: str) -> dict[str, dict[str, tuple[str, ...]]]:
    file = FOLDER / f"{language}.toml"
    return _read(file) if file.exists() else _sections("en")


def _read(file: Path) -> dict[str, dict[str, tuple[str, ...]]]:
    try:
        written = _WORD_LIST.validate_python(tomllib.loads("\n".join(_lines(file))))
    except tomllib.TOMLDecodeError as error:
        raise ValueError(f"{file}: {error}") from None
    except ValidationError as error:
        key = error.errors()[0]["loc"][-1]
        raise ValueError(f'{file}: expected {key} = "one, another" under a [section]') from None
    return {
        section: {meaning: _phrases(listed) for meaning, listed in entries.items()}
        for section, entries in written.items()
    }


def _phrases(listed: str) -> tuple[str, ...]:
    return tuple(phrase.strip() for phrase in _COMMA.split(listed) if phrase.strip())


def _lines(file: Path) -> list[str]:
    try:
        with file.open("rb") as content:
            return list(read_lines(content, _LONGEST_LINE, "strict"))
    except UnicodeDecodeError:
        raise ValueError(f"{file} must be saved as UTF-8") from None
