"""Keeps each game's result in a file, so that a long run can be stopped and taken up again."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from hashlib import sha256
from pathlib import Path
from typing import Any

import engine

Mapper = Callable[[Callable[[str], Any], Sequence[str]], Iterable[Any]]
"""Like `map`, over seeds."""


class Journal:
    """One line of JSON for each game. Results of other code are passed over, and stay."""

    def __init__(self, path: Path | None, mapper: Mapper = map) -> None:
        self._path, self._map, self._code = path, mapper, _fingerprint()
        self._kept: dict[tuple[str, str], Any] = {}
        if path and path.exists():
            for number, line in enumerate(path.read_text().splitlines(), 1):
                try:
                    code, row, seed, result = json.loads(line)
                except (ValueError, TypeError):
                    raise SystemExit(f"{path}, line {number}: this is no journal") from None
                if code == self._code:
                    self._kept[row, seed] = result

    def results(self, row: str, play: Callable[[str], Any], seeds: Sequence[str]) -> Iterator[Any]:
        missing = [seed for seed in seeds if (row, seed) not in self._kept]
        for seed, result in zip(missing, self._map(play, missing), strict=True):
            self._kept[row, seed] = result
            if self._path:
                with self._path.open("a") as file:
                    file.write(json.dumps([self._code, row, seed, result]) + "\n")
        return (self._kept[row, seed] for seed in seeds)


def _fingerprint() -> str:
    here = Path(__file__).parent
    files = [*Path(engine.__file__).parent.rglob("*.py"), *here.glob("*_players.py")]
    return sha256(b"".join(file.read_bytes() for file in sorted(files))).hexdigest()[:12]
