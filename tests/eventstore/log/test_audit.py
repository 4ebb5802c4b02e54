import json
from hashlib import sha256

import pytest

from bot.locales import words
from bot.replay.model import replay_of
from bot.screens.roster import Roster
from engine import judge
from engine.game import commands as cmd
from eventstore.log.audit import audit
from eventstore.log.chain import FORMAT_VERSION, BadEntry
from eventstore.log.export import MOST_EXPORT_BYTES, NotAnExport, parse_export
from eventstore.log.projector import project
from eventstore.service.handle import GameHandle
from tests.games import Table, random_game

GAME = random_game(7)
HEADER, *LOG = bytes(GAME.export).splitlines()


def fails_at(log, header=HEADER):
    with pytest.raises(BadEntry) as failure:
        audit(parse_export(b"\n".join([header, *log])))
    return failure.value.number, str(failure.value)


def forged(log, kind, change):
    """The log with its first event of this kind changed and all hashes recomputed, and where."""
    entries = [json.loads(line) for line in log]
    number, event = next(
        (number, event)
        for number, entry in enumerate(entries, 1)
        for event in entry.get("events", ())
        if event["type"] == kind
    )
    change(event, entries[number - 1])
    return rechained(entries), number


def rechained(entries):
    lines, head = [], entries[0]["prev"]
    for entry in entries:
        entry = {key: value for key, value in entry.items() if key != "hash"} | {"prev": head}
        body = json.dumps(entry, separators=(",", ":")).encode()[:-1]
        head = sha256(body).hexdigest()
        lines.append(body + f',"hash":"{head}"}}'.encode())
    return lines


@pytest.mark.parametrize("start", range(0, 1000, 250))
def test_a_random_game_replays_to_its_live_state_passes_the_audit_and_agrees_with_judge(start):
    for seed in range(start, start + 250):
        table = random_game(seed)
        export = parse_export(bytes(table.export))
        assert project(table.game.record, export.log) == table.game, seed
        game = audit(export)
        scenario = json.loads(
            json.dumps(replay_of(Roster(words("en"), game.record), GameHandle(game)).scenario)
        )
        ruling = judge(scenario)
        assert ruling == {key: scenario[key] for key in ruling}, seed


def test_an_entry_changed_dropped_added_or_moved_fails_at_that_entry():
    for index, line in enumerate(LOG):
        before, after = LOG[:index], LOG[index + 1 :]
        assert fails_at([*before, line.replace(b'"at":1', b'"at":2', 1), *after])[0] == index + 1
        assert fails_at(before + after)[0] == index + 1
        assert fails_at([*before, line, line, *after])[0] == index + 2
        assert fails_at([*before, line[:40]])[0] == index + 1
        assert fails_at(before)[0] == index + 1
        if after:
            assert fails_at([*before, after[0], line, *after[1:]])[0] == index + 1


@pytest.mark.parametrize(
    ("kind", "change", "words"),
    [
        ("finished", lambda event, _: event.update(winners=["p9"]), "rules do not give"),
        ("round_ended", lambda event, _: event.update(suspects={"p1": "p1"}), "rules do not give"),
        ("dealt", lambda event, _: event["seats"].reverse(), "seed does not give"),
        ("opened", lambda _, entry: entry["command"].update(seed="0"), "commitment"),
    ],
)
def test_a_changed_outcome_fails_even_with_the_hashes_recomputed(kind, change, words):
    log, number = forged(LOG, kind, change)
    assert fails_at(log)[0] == number
    assert words in fails_at(log)[1]


def test_nothing_may_follow_the_end():
    entries = [json.loads(line) for line in LOG]
    late = entries[-1] | {"events": None, "refusal": {"why": "over"}}
    assert fails_at(rechained([*entries, late]))[0] == len(LOG) + 1


def test_a_changed_label_fails_and_an_erased_one_passes():
    assert "label" in fails_at(LOG, HEADER.replace(b'"Ana"', b'"Eve"'))[1]
    erased = HEADER.replace(b'"Ana"', b"null").replace(b'"salt1"', b"null")
    assert audit(parse_export(b"\n".join([erased, *LOG]))).head == GAME.game.head


def test_a_log_cannot_pass_as_another_game():
    assert fails_at(LOG, HEADER.replace(b'"game":"game"', b'"game":"other"'))[0] == 1


def test_an_entry_cannot_name_other_rules_than_its_game_has():
    log, number = forged(LOG, "finished", lambda _, entry: entry.update(rules=1))
    assert fails_at(log) == (
        number,
        f"entry {number} names other rules than the game was opened with",
    )


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_an_export_saved_again_on_windows_passes(encoding):
    saved = bytes(GAME.export).decode().replace("\n", "\r\n").encode(encoding)
    assert audit(parse_export(saved)).head == GAME.game.head


@pytest.mark.parametrize(
    "content", [b"", b"\x89PNG\0", LOG[0], HEADER + b" " * MOST_EXPORT_BYTES], ids=len
)
def test_a_file_that_is_no_export_or_too_big_is_refused(content):
    with pytest.raises(NotAnExport):
        parse_export(content)


@pytest.mark.parametrize("content", [b"", "\r\n".encode("utf-16")])
def test_what_a_failed_export_leaves_is_called_empty(content):
    with pytest.raises(NotAnExport, match="it is empty"):
        parse_export(content)


def test_several_exports_in_one_file_are_not_taken_for_a_changed_log():
    with pytest.raises(NotAnExport, match="several games"):
        parse_export(bytes(GAME.export) * 2)


def test_a_later_format_is_refused_by_name_whatever_else_is_new_in_it():
    later = f"has format {FORMAT_VERSION + 1}, which needs a newer version"
    for news in ({}, {"weather": "fog"}):
        news |= {"v": FORMAT_VERSION + 1}
        assert fails_at(rechained([json.loads(LOG[0]) | news])) == (1, f"entry 1 {later}")
        with pytest.raises(NotAnExport, match=later):
            parse_export(json.dumps(json.loads(HEADER) | news).encode())


def test_a_game_stopped_in_its_lobby_passes():
    table = Table()
    table.send(cmd.Stop, player="p1")
    assert audit(table.export).state.stop_cause == "stopped"
