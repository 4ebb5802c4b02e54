import json
import subprocess
import sys
from unittest.mock import Mock

import pytest

from tests.engine.test_scenario import CASES, GAME
from tests.processes import environment

ONE = json.dumps(GAME)


def test_every_case_passes_through_the_command_line(tmp_path):
    """From a cold start, where the other tests fork."""
    done = subprocess.run(
        [sys.executable, "-m", "bot", "judge", "-"],
        cwd=tmp_path,
        env=environment(tmp_path, {}),
        input="\n".join(map(json.dumps, CASES)),
        capture_output=True,
        text=True,
    )
    rulings = list(map(json.loads, done.stdout.splitlines()))
    for case, ruling in zip(CASES, rulings, strict=True):
        assert {key: ruling[key] for key in case["expect"]} == case["expect"]
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_bom_crlf_blank_lines_and_many_lines_make_no_difference(command_line, tmp_path, encoding):
    (tmp_path / "clean").write_text(f"{ONE}\n{ONE}")
    saved = f"\n{json.dumps(GAME, indent=2)}\n\n{ONE}\n".replace("\n", "\r\n")
    (tmp_path / "saved").write_bytes(saved.encode(encoding))
    clean = command_line("judge", "clean")
    assert clean.out.count(b"\n") == 2
    assert command_line("judge", "saved") == clean


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (json.dumps(GAME | {"votes": {"Ana": "Ana"}}), 'line 2: "Ana": a player cannot vote'),
        ("{oops}", "line 2, column 2: not JSON"),
        ('{"players": {', "line 2: the scenario is cut off"),
        ('{"players": {"A": "seer", "A": "drunk"}}', '"A" is listed twice'),
        ("[1]", "a JSON object"),
        ("[" * 5000, "nested too deeply"),
        ('{"why": "' + "x" * 70_000, "over the limit"),
        ('{"why": [' + "1,\n" * 30_000, "line 2: a scenario is over the limit"),
        ('{"why": [1\n' + f"{ONE}\n" * 1000, "line 3, column 1: not JSON"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_scenario_stops_it_with_one_line(command_line, tmp_path, content, words):
    (tmp_path / "file").write_text(f"{ONE}\n{content}")
    done = command_line("judge", "file")
    assert (done.status, done.out.count(b"\n"), done.err.count("\n")) == (2, 1, 1)
    assert words in done.err


def test_a_scenario_of_many_lines_is_parsed_once(command_line, tmp_path, monkeypatch):
    (tmp_path / "file").write_text(json.dumps(GAME | {"why": ['"{[\\'] * 3000}, indent=0))
    monkeypatch.setattr(json, "loads", Mock(wraps=json.loads))
    assert command_line("judge", "file").status == 0
    assert json.loads.call_count == 1


def test_a_name_in_a_legacy_encoding_is_refused_and_not_guessed(command_line, tmp_path):
    (tmp_path / "file").write_bytes(ONE.replace("Ana", "José").encode("cp1252"))
    assert command_line("judge", "file") == (
        2,
        b"",
        "onuw: file: it is not UTF-8 text; save it as UTF-8\n",
    )


def test_a_key_that_is_nearly_a_known_one_gets_a_warning(command_line, tmp_path):
    (tmp_path / "file").write_text(f"{ONE}\n{json.dumps(GAME | {'vote': {}, 'why': ''})}")
    done = command_line("judge", "file")
    assert (done.status, done.out.count(b"\n")) == (0, 2)
    assert done.err == 'warning: line 2: "vote" is ignored; did you mean "votes"?\n'
