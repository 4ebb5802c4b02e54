import pytest

from engine import commands as cmd
from engine.refusals import Why
from eventstore import service
from eventstore.ledger import Ledger
from eventstore.port import Append, Put, Shelf
from eventstore.scorekeeper import Scorekeeper
from eventstore.service import MOST_REFUSALS, GameService
from tests.games import NAMES, Table, random_game
from tests.stores import put_game


async def lobby(store):
    await put_game(store, Table())
    games = GameService(store)
    await games.load_open()
    return games


async def finished(store, seeds):
    ledger = Ledger(store)
    for seed in seeds:
        await put_game(store, random_game(seed, names=NAMES[:4], game=f"g{seed}"))
    await ledger.games.load_open()
    for seed in seeds:
        await ledger.scores.count(ledger.games.get(f"g{seed}"))
        await ledger.scores.count(ledger.games.get(f"g{seed}"))
        await ledger.games.close(f"g{seed}")
    return ledger


async def all_scores(store):
    shelves = (Shelf.GROUP_SCORES, Shelf.PLAYER_SCORES)
    return {key: value for shelf in shelves async for key, value in store.scan(shelf)}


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
    ledger = await finished(store, range(12))
    before = await all_scores(store)
    wins = [
        ("p1" in random_game(seed, names=NAMES[:4]).state.outcome.winners) for seed in range(12)
    ]
    ana = await ledger.scores.of_player(1001)
    assert ana.total == (sum(wins), 12)
    assert ana.best_streak == max(map(len, "".join("w" if won else " " for won in wins).split()))
    await store.commit([Put(Shelf.GROUP_SCORES, "-1", None), Put(Shelf.PLAYER_SCORES, "7", b"{}")])
    assert await Scorekeeper(store).rebuild() == 12
    assert await all_scores(store) == before


async def test_retention_deletes_old_logs_and_keeps_their_scores(store):
    ledger = await finished(store, range(3))
    before = await all_scores(store)
    assert await ledger.delete_logs(ended_before=1) == 0
    assert await ledger.delete_logs(ended_before=2**62) == 3
    assert await ledger.delete_logs(ended_before=2**62) == 0
    assert (await store.read("g0"), await ledger.games.find("g0")) == ([], None)
    await ledger.scores.rebuild()
    assert await all_scores(store) == before


@pytest.mark.parametrize("damage", [b"junk", b'{"v":2}'])
async def test_a_damaged_log_is_set_aside_and_left_as_it_is(store, damage):
    await put_game(store, Table(game="bad"))
    await store.commit([Append("bad", damage, None)])
    games = await lobby(store)
    assert ([game.record.id for game in games], games.damaged) == (["game"], {"bad"})
    assert (await store.read("bad"))[-1] == damage
