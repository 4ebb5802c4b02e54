"""A benchmark that was stopped goes on where it was."""

import pytest

from benchmarks import journal
from benchmarks.journal import Journal


def test_only_the_missing_games_are_played_until_the_code_changes(tmp_path, monkeypatch):
    path, played = tmp_path / "games.jsonl", []

    def play(seed):
        played.append(seed)
        return [seed.upper(), True]

    Journal(path).results("row", play, "ab")
    results = Journal(path).results("row", play, "abc")
    assert list(results) == [["A", True], ["B", True], ["C", True]]
    assert played == [*"abc"]
    monkeypatch.setattr(journal, "_fingerprint", lambda: "other")
    Journal(path).results("row", play, "a")
    assert played == [*"abca"]


def test_a_file_of_another_kind_is_refused(tmp_path):
    path = tmp_path / "notes.txt"
    path.write_text("my notes\n")
    with pytest.raises(SystemExit, match="line 1"):
        Journal(path)
