"""`onuw judge`."""

import io
import json
import sys
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path
from typing import Any, TextIO

from bot.cli.exits import Failed, emit
from engine import ScenarioError
from engine import judge as rule_on
from eventstore.encodings import is_utf16

MOST_SCENARIO_CHARS = 64 * 1024
MOST_SCENARIO_LINES = 1000


def judge(args: Namespace) -> None:
    with sys.stdin.buffer if args.file == "-" else Path(args.file).open("rb") as file:
        raw = io.BufferedReader(file)  # type: ignore[type-var]
        encoding = "utf-16" if is_utf16(raw.peek(2)) else "utf-8"
        judged = 0
        try:
            for line, scenario in scenarios(io.TextIOWrapper(raw, encoding)):
                try:
                    emit(json.dumps(rule_on(scenario), ensure_ascii=False))
                except ScenarioError as error:
                    raise Failed(f"line {line}: {error}") from None
                judged += 1
        except UnicodeError:
            raise Failed(f"{args.file}: it is not UTF-8 text; save it as UTF-8") from None
    if not judged:
        raise Failed(f"{args.file}: it holds no scenario")


def scenarios(source: TextIO) -> Iterator[tuple[int, Any]]:
    """Each JSON value with the line that it starts on, reading no further than its end."""
    text, start, number = "", 0, 0
    while line := source.readline(MOST_SCENARIO_CHARS + 1):
        number += 1
        if not text:
            start, line = number, line.lstrip("\ufeff")
            if not line.strip():
                continue
        text += line
        if len(text) > MOST_SCENARIO_CHARS or number - start >= MOST_SCENARIO_LINES:
            raise Failed(
                f"line {start}: a scenario is over the limit of {MOST_SCENARIO_CHARS} characters "
                f"or {MOST_SCENARIO_LINES} lines"
            )
        try:
            value = json.loads(text, object_pairs_hook=_without_repeats)
        except json.JSONDecodeError as error:
            if error.pos < len(text.rstrip()):
                at = start + error.lineno - 1
                raise Failed(f"line {at}, column {error.colno}: not JSON: {error.msg}") from None
        except RecursionError:
            raise Failed(f"line {start}: the scenario is nested too deeply") from None
        except ValueError as error:
            raise Failed(f"line {start}: {error}") from None
        else:
            text = ""
            yield start, value
    if text:
        raise Failed(f"line {start}: the scenario is cut off before its end")


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found = dict(pairs)
    if len(found) < len(pairs):
        keys = [key for key, _ in pairs]
        raise ScenarioError(f"{json.dumps(max(keys, key=keys.count))} is listed twice")
    return found
