from engine.settings import MINUTE
from eventstore.scores.scorekeeper import Scorekeeper
from eventstore.stores.port import Put, RecordKind
from tests.games import NAMES, random_game
from tests.stores import put_game


async def finished(store, start, seeds):
    for seed in seeds:
        await put_game(store, random_game(seed, names=NAMES[:4], game=f"g{seed}"))
    service = await start()
    for seed in seeds:
        await service.progress.scores_after(f"g{seed}", -1)
        await service.progress.delivered(f"g{seed}", "finished")
    return service


async def all_scores(store):
    kinds = (RecordKind.GROUP_SCORES, RecordKind.PLAYER_SCORES)
    return {key: value for record_kind in kinds async for key, value in store.scan(record_kind)}


async def test_a_game_is_scored_once_and_a_rebuild_gives_the_same_figures(store, start):
    service = await finished(store, start, range(12))
    before = await all_scores(store)
    wins = [
        ("p1" in random_game(seed, names=NAMES[:4]).state.outcome.winners) for seed in range(12)
    ]
    ana = await service.scores.of_player(1001)
    assert ana.total == (sum(wins), 12)
    assert ana.best_streak == max(map(len, "".join("w" if won else " " for won in wins).split()))
    await store.commit(
        [Put(RecordKind.GROUP_SCORES, "-1", None), Put(RecordKind.PLAYER_SCORES, "7", b"{}")]
    )
    assert await Scorekeeper(store).rebuild() == 12
    assert await all_scores(store) == before


async def test_retention_deletes_old_logs_and_keeps_their_scores(store, start, monkeypatch):
    service = await finished(store, start, range(3))
    before = await all_scores(store)
    ended_at = random_game(0, names=NAMES[:4]).now
    monkeypatch.setattr(service.clock, "now", lambda: ended_at + 47 * 60 * MINUTE)
    assert await service.retention.delete_older_than(days=2) == 0
    monkeypatch.setattr(service.clock, "now", lambda: ended_at + 49 * 60 * MINUTE)
    assert await service.retention.delete_older_than(days=2) == 3
    assert await service.retention.delete_older_than(days=2) == 0
    assert (await store.read("g0"), await service.games.find("g0")) == ([], None)
    await service.scores.rebuild()
    assert await all_scores(store) == before
