"""An agent of the user's own, named as FILE:CLASS."""

import runpy
import sys
import traceback
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, redirect_stdout
from functools import cache
from pathlib import Path

from bot.cli.exits import Failed
from engine import Agent, Move, PlayerView


class FileAgent:
    """A fresh instance of the class. Its failures become one line that says where they were."""

    def __init__(self, name: str) -> None:
        self._path = name.rpartition(":")[0]
        kind = load(name)
        with _reported(self._path):
            self._agent = kind()

    def move(self, view: PlayerView, moves: Sequence[Move]) -> Move:
        with _reported(self._path):
            return self._agent.move(view, moves)


@cache
def load(name: str) -> Callable[[], Agent]:
    path, _, class_name = name.rpartition(":")
    if not path:
        raise Failed("--agent needs FILE:CLASS, like agent.py:Gossip")
    if not Path(path).is_file():
        raise Failed(f"--agent: {path} is no file")
    # As for a script, so that it can import the files beside it.
    sys.path.insert(0, str(Path(path).resolve().parent))
    with _reported(path):
        kind: Callable[[], Agent] | None = runpy.run_path(path).get(class_name)
    if kind is None or not hasattr(kind, "move"):
        raise Failed(f"--agent: {path} has no class {class_name} with a method `move`")
    return kind


@contextmanager
def _reported(path: str) -> Iterator[None]:
    try:
        with redirect_stdout(sys.stderr):  # Standard output is for the result.
            yield
    except (Exception, SystemExit) as error:
        lines = [
            at.lineno for at in traceback.extract_tb(error.__traceback__) if at.filename == path
        ]
        where = f"{path}, line {lines[-1]}" if lines else path
        cause = ": ".join(filter(None, (type(error).__name__, str(error))))
        raise Failed(f"the agent failed in {where}: {cause}") from None
