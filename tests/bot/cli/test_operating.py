"""The operator's commands on a store that no bot is running on."""

import asyncio
import json
from datetime import UTC, datetime

import pytest

from bot.cli import moderating
from bot.cli.arguments import DAY
from eventstore.log.records import Group, Member, stored
from eventstore.scores.scorekeeper import Scorekeeper
from eventstore.service.clock import Clock
from eventstore.service.orders import standing_orders
from eventstore.stores.opening import open_store
from eventstore.stores.port import DropLog, Put, RecordKind
from tests.games import NAMES, Table, random_game
from tests.stores import put_game


@pytest.fixture
def write(tmp_path):
    def write(work):
        async def main():
            store = open_store(None, tmp_path / "data")
            await store.acquire()
            try:
                return await work(store)
            finally:
                await store.close()

        return asyncio.run(main())

    return write


@pytest.fixture
def history(write):
    """Ten days ago in group -1, today in group -2 and in a private chat, and an open lobby."""

    async def fill(store):
        await store.commit([stored(RecordKind.GROUPS, -2, Group(language="de"))])
        for game, group, days_ago in (("old", -1, 10), ("new", -2, 0), ("solo", 1001, 0)):
            table, at = random_game(1, names=NAMES[:3], game=game), Clock().now() - days_ago * DAY
            record, state = table.game.record, table.state
            members = record.members | {"p3": Member(None if group > 0 else -group, "Cy", "salt3")}
            update = {"group": group, "opened_at": at, "ended": state.phase, "members": members}
            table.game = table.game._replace(record=record.model_copy(update=update))
            await put_game(store, table)
            await Scorekeeper(store).count(table.game._replace(state=state._replace(active_at=at)))
        await put_game(store, Table(game="open"))

    write(fill)


def ids(done):
    return sorted(game["id"] for game in json.loads(done.out))


def test_games_filters_by_chat_phase_and_date(command_line, history):
    today = datetime.now(UTC).date()
    for options, found in (
        (["--chat", "-1"], ["old", "open"]),
        (["--chat", "-1", "--phase", "Lobby "], ["open"]),
        (["--since", today, "--until", today], ["new", "solo"]),
        (["--until", "1999-01-01"], ["open"]),
    ):
        assert ids(command_line("games", "--json", *options)) == found


def test_doctor_needs_no_token_to_check_only_the_store(command_line, history, write):
    sound = command_line("doctor", "--store")
    assert sound.status == 0
    assert b"note TELEGRAM_BOT_TOKEN is not set" in sound.out
    assert b"ok   every record" in sound.out
    for options in ([], ["--store", "--chat", "-1"]):
        assert b"FAIL TELEGRAM_BOT_TOKEN" in command_line("doctor", *options).out
    write(lambda store: store.commit([Put(RecordKind.GROUPS, "-2", b"{")]))
    assert command_line("doctor", "--store").status == 1


def test_doctor_does_not_vouch_for_a_store_that_is_not_there(command_line):
    said = command_line("doctor", "--store").out
    assert b"note the store holds no game" in said
    assert b"every record" not in said


def test_stats_count_groups_and_people_once_and_need_no_log(command_line, history, write):
    write(lambda store: store.commit([DropLog(game) for game in ("old", "new", "solo")]))
    figures = json.loads(command_line("stats", "--json").out)
    assert [figures[name] for name in ("games", "groups", "players")] == [3, 2, 4]
    assert [(day["games"], day["private_games"]) for day in figures["days"]] == [(1, 0), (2, 1)]
    assert figures["languages"]["de"] == 1
    assert (sum(figures["roles"].values()), sum(figures["endings"].values())) == (9, 3)
    assert json.loads(command_line("stats", "--json", "--days", 10).out)["games"] == 2
    assert json.loads(command_line("stats", "--json", "--days", 11).out)["games"] == 3
    rows = [line.split() for line in command_line("stats").out.decode().splitlines()]
    assert ["total", "3", "1", "0", "2", "4"] in rows


def test_export_all_is_each_ended_games_export(command_line, history):
    each = b"".join(command_line("export", game).out for game in ("new", "old", "solo"))
    assert command_line("export", "--all").out == each


def test_a_damaged_game_or_group_is_skipped_and_named(command_line, history, write):
    cut = [Put(RecordKind.GAMES, "old", b'{"id":'), Put(RecordKind.GROUPS, "-2", b"{")]
    write(lambda store: store.commit(cut))
    games = command_line("games", "--json", "--phase", "finished")
    assert (ids(games), "'-2'" in games.err) == (["new", "solo"], True)
    for command in (["games"], ["rebuild"], ["stats"], ["export", "--all"]):
        done = command_line(*command)
        assert (done.status, "onuw: the record 'old'" in done.err) == (0, True)


def test_blocks_are_listed_until_they_are_lifted(command_line):
    for blocked in (["--", "-100"], ["7"], [" 7 "]):
        assert command_line("block", *blocked).status == 0
    assert command_line("block").out == b"-100\n7\n"
    assert "no longer" in command_line("unblock", "--", "-100").err
    assert "was not blocked" in command_line("unblock", "8").err
    assert command_line("block").out == b"7\n"


def test_stop_leaves_its_order_for_the_next_bot(command_line, history, write, monkeypatch):
    monkeypatch.setattr(moderating, "PATIENCE_SECONDS", 0)
    assert "next starts" in command_line("stop", "OPEN").err
    assert write(standing_orders).stops == {"open"}


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("stop old", "ended already"),
        ("stop nothing", "no game nothing"),
        ("block @ana", "not an id"),
        ("unblock 0", "not an id"),
        ("stats --days 0", "above zero"),
        ("games --since yesterday", "not a date"),
        ("games --since 2027-01-02 --until 2027-01-01", "is after"),
        ("export", "--all"),
        ("export old --all", "--all"),
    ],
)
def test_bad_input_is_one_line_that_names_the_cause(command_line, history, command, cause):
    done = command_line(*command.split())
    assert (done.status, done.out, done.err.count("\n"), cause in done.err) == (2, b"", 1, True)
