import asyncio
import itertools

import pytest
from redis import Redis

from eventstore.stores import backup_file
from eventstore.stores.backup import BackupError, backup, restore, restore_is_unfinished
from eventstore.stores.opening import SQLITE_FILE, open_store
from eventstore.stores.port import Append, Put, Receipt, RecordKind

SAMPLE = [
    Receipt("7", b""),
    *(
        Put(record_kind, "Żo 🐺\n", f'{{"on": "{record_kind}"}}\r\n\u2028'.encode())
        for record_kind in RecordKind
    ),
    Append("damaged", b"\xff\xfe", 0),
    *(Append("game", f'{{"n": {n}, "é": 1}}'.encode(), n) for n in range(30)),
]


@pytest.fixture
async def new_store(tmp_path):
    opened = []

    async def new_store(url=None):
        opened.append(open_store(url, tmp_path / f"store{len(opened)}"))
        assert await opened[-1].acquire()
        return opened[-1]

    yield new_store
    for store in opened:
        await store.close()


@pytest.fixture
async def saved(store, tmp_path):
    await store.commit(SAMPLE)
    assert await backup(store, tmp_path / "saved") == len(SAMPLE)
    return tmp_path / "saved"


@pytest.fixture(autouse=True)
def _small_pages(monkeypatch):
    monkeypatch.setattr(backup_file, "PAGE_BYTES", 400)


async def contents(store):
    return {item async for item in store.dump()}


async def test_a_backup_goes_from_sqlite_to_redis_and_back_unchanged(saved, new_store, redis_url):
    redis, sqlite = await new_store(redis_url), await new_store()
    assert await restore(redis, saved) == len(SAMPLE)
    assert await contents(redis) == set(SAMPLE)
    await backup(redis, saved)
    await restore(sqlite, saved)
    assert await contents(sqlite) == set(SAMPLE)


async def test_a_restore_into_redis_packs_the_closed_games_alone(
    store, new_store, redis_url, tmp_path
):
    logs = ["closed", "ended", "open", "shut"]
    await store.commit([Append(log, b"x" * 90, n) for log in logs for n in range(12)])
    await store.commit([Put(RecordKind.GAMES, log, b"x") for log in logs if log != "ended"])
    await store.commit([Put(RecordKind.OPEN, "open", b"open")])
    await backup(store, tmp_path / "saved")
    redis = await new_store(redis_url)
    await restore(redis, tmp_path / "saved")
    assert await contents(redis) == await contents(store)
    with Redis.from_url(redis_url) as client:
        assert sorted(client.keys("onuw:log:*")) == [b"onuw:log:ended", b"onuw:log:open"]


@pytest.mark.parametrize("kind", ["sqlite", "redis"])
async def test_a_backup_taken_among_writes_holds_only_whole_ones(
    kind, request, new_store, tmp_path
):
    live = await new_store(request.getfixturevalue("redis_url") if kind == "redis" else None)
    games = [f"game{n}" for n in range(40)]

    async def play(game, turns):
        for n in turns:
            counter = Put(RecordKind.OPEN, game, b"%d" % (n + 1))
            await live.commit([Append(game, b"x", n), counter, Receipt(f"{game} {n}", b"")])

    await asyncio.gather(*(play(game, [0]) for game in games))
    playing = [asyncio.create_task(play(game, itertools.count(1))) for game in games]
    saved_count = await backup(live, tmp_path / "saved")
    for task in playing:
        task.cancel()
    assert saved_count < len(await contents(live))

    copy = await new_store()
    await restore(copy, tmp_path / "saved")
    for game in games:
        length = len(await copy.read(game))
        assert await copy.get(RecordKind.OPEN, [game]) == [b"%d" % length]
        assert await copy.receipts([f"{game} {length}"]) == [None]


async def test_a_backup_is_private(saved):
    assert saved.stat().st_mode & 0o777 == 0o600


async def test_a_failed_backup_leaves_the_earlier_one_and_no_draft(store, saved, monkeypatch):
    before = saved.read_bytes(), sorted(saved.parent.iterdir())
    monkeypatch.setattr(backup_file, "MAX_LINE_BYTES", 1000)
    await store.commit([Append("huge", b"x" * 1000, 0)])
    with pytest.raises(BackupError, match="larger than"):
        await backup(store, saved)
    assert (saved.read_bytes(), sorted(saved.parent.iterdir())) == before


@pytest.mark.parametrize(
    ("name", "cause"),
    [(f"data/{SQLITE_FILE}", "not a backup"), ("data", "not a backup"), ("a/b", "No such file")],
)
async def test_a_backup_refuses_a_bad_destination(store, tmp_path, name, cause):
    with pytest.raises(BackupError, match=cause):
        await backup(store, tmp_path / name)


@pytest.mark.parametrize(
    "held", [Append("g", b"", 0), Put(RecordKind.OPEN, "g", b""), Receipt("", b"")]
)
async def test_restore_refuses_a_store_that_is_not_empty(saved, new_store, held):
    target = await new_store()
    await target.commit([held])
    with pytest.raises(BackupError, match="not empty"):
        await restore(target, saved)
    assert await contents(target) == {held}


async def test_a_store_with_only_meta_records_counts_as_empty(saved, new_store):
    target = await new_store()
    await target.commit([Put(RecordKind.META, "heartbeat", b"1")])
    await restore(target, saved)
    assert await contents(target) > set(SAMPLE)


async def test_a_file_cut_or_changed_anywhere_changes_nothing(saved, new_store):
    target, whole = await new_store(), saved.read_bytes()
    lines = whole.splitlines(keepends=True)
    places = range(0, len(whole) - 1, 37)
    for damaged in [
        *(whole[:at] for at in places),
        *(whole[:at] + bytes([whole[at] ^ 2]) + whole[at + 1 :] for at in places),
        *(b"".join(lines[:n] + lines[n + 1 :]) for n in range(len(lines))),
        whole + whole,
    ]:
        saved.write_bytes(damaged)
        with pytest.raises(BackupError, match=r"\A.*\Z"):
            await restore(target, saved)
    assert await contents(target) == set()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "not an onuw backup"),
        (b"[" * 5000, "not an onuw backup"),
        (b'{"onuw_backup": 4}', "upgrade onuw"),
        (b'{"onuw_backup": 1}\n', "cut short"),
        (b"x" * 10_001, "line 1 is over the limit"),
    ],
    ids=range(5),
)
async def test_a_refusal_names_its_cause(store, tmp_path, monkeypatch, content, cause):
    monkeypatch.setattr(backup_file, "MAX_LINE_BYTES", 10_000)
    (tmp_path / "file").write_bytes(content)
    with pytest.raises(BackupError, match=cause):
        await restore(store, tmp_path / "file")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
async def test_a_bom_crlf_and_blank_lines_make_no_difference(saved, new_store, encoding):
    saved.write_bytes(("\ufeff" + saved.read_text().replace("\n", "\r\n\r\n")).encode(encoding))
    target = await new_store()
    await restore(target, saved)
    assert await contents(target) == set(SAMPLE)
    assert await backup(target, saved) == len(SAMPLE)


async def test_a_restore_cut_short_by_a_crash_finishes_when_run_again(
    store, saved, new_store, redis_server, tmp_path
):
    target = await new_store(redis_server.url)
    commit, commits = target.commit, itertools.count(1)

    async def crash_in_the_fourth(write):
        if next(commits) == 4:
            redis_server.kill()
        return await commit(write)

    target.commit = crash_in_the_fourth
    with pytest.raises(BackupError, match="Redis at"):
        await restore(target, saved)
    redis_server.start()
    target = await new_store(redis_server.url)
    assert await restore_is_unfinished(target)
    with pytest.raises(BackupError, match="unfinished restore"):
        await backup(target, tmp_path / "partial")
    await store.commit([Receipt("later", b"")])
    await backup(store, tmp_path / "other")
    with pytest.raises(BackupError, match="another file"):
        await restore(target, tmp_path / "other")

    assert await restore(target, saved) == len(SAMPLE)
    assert await contents(target) == set(SAMPLE)
