import pytest

from engine.game import commands as cmd
from engine.refusals import Why
from eventstore.service import games as service
from eventstore.service.games import MOST_REFUSALS, GameService
from eventstore.service.scorekeeper import Scorekeeper
from eventstore.service.service import Service
from eventstore.stores.port import Append, Put, RecordKind
from tests.games import NAMES, Table, random_game
from tests.stores import put_game


async def lobby(store):
    await put_game(store, Table())
    games = GameService(store)
    await games.load_open()
    return games


async def finished(store, seeds):
    service = Service(store)
    for seed in seeds:
        await put_game(store, random_game(seed, names=NAMES[:4], game=f"g{seed}"))
    await service.games.load_open()
    for seed in seeds:
        await service.scores.count(service.games.get(f"g{seed}"))
        await service.scores.count(service.games.get(f"g{seed}"))
        await service.games.close(f"g{seed}")
    return service


async def all_scores(store):
    kinds = (RecordKind.GROUP_SCORES, RecordKind.PLAYER_SCORES)
    return {key: value for record_kind in kinds async for key, value in store.scan(record_kind)}


async def test_a_conflict_reloads_and_decides_again(store):
    ours, theirs = await lobby(store), GameService(store)
    await theirs.load_open()
    await theirs.publish("game", lambda _: cmd.Leave(at=1, player="p3", target="p3"))
    outcome = await ours.publish("game", lambda _: cmd.Deal(at=2, player="p1"))
    assert outcome.result.why is Why.TOO_FEW_PLAYERS
    assert len(await store.read("game")) == outcome.game.version == 5


async def test_refusals_are_kept_up_to_a_cap(store):
    games = await lobby(store)
    for _ in range(MOST_REFUSALS + 5):
        await games.publish("game", lambda _: cmd.Join(at=1, player="p1"))
    assert len(await store.read("game")) == 3 + MOST_REFUSALS


async def test_a_full_log_takes_only_what_ends_the_game_and_then_nothing(store, monkeypatch):
    monkeypatch.setattr(service, "MOST_ENTRIES", 3)
    games = await lobby(store)
    refused = await games.publish("game", lambda _: cmd.Join(at=1, player="p4"))
    assert refused.result.why is Why.TOO_MANY_COMMANDS
    for _ in range(2):
        await games.publish("game", lambda _: cmd.Stop(at=1, player="p1"))
    assert len(await store.read("game")) == 4


async def test_a_game_is_scored_once_and_a_rebuild_gives_the_same_figures(store):
    service = await finished(store, range(12))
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


async def test_retention_deletes_old_logs_and_keeps_their_scores(store):
    service = await finished(store, range(3))
    before = await all_scores(store)
    assert await service.delete_logs(ended_before=1) == 0
    assert await service.delete_logs(ended_before=2**62) == 3
    assert await service.delete_logs(ended_before=2**62) == 0
    assert (await store.read("g0"), await service.games.find("g0")) == ([], None)
    await service.scores.rebuild()
    assert await all_scores(store) == before


@pytest.mark.parametrize("damage", [b"junk", b'{"v":2}'])
async def test_a_damaged_log_is_set_aside_and_left_as_it_is(store, damage):
    await put_game(store, Table(game="bad"))
    await store.commit([Append("bad", damage, None)])
    games = await lobby(store)
    assert ([game.record.id for game in games], games.damaged) == (["game"], {"bad"})
    assert (await store.read("bad"))[-1] == damage
