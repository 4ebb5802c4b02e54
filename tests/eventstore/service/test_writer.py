import pytest

from engine.game import commands as cmd
from engine.refusals import Why
from eventstore.service import writer
from eventstore.service.writer import MOST_REFUSALS, Writer
from eventstore.stores.port import Append
from tests.games import Table
from tests.stores import put_game


async def lobby(store):
    await put_game(store, Table())
    games = Writer(store)
    await games.load_open()
    return games


async def test_a_conflict_reloads_and_decides_again(store):
    ours, theirs = await lobby(store), Writer(store)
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
    monkeypatch.setattr(writer, "MOST_LOBBY_ENTRIES", 3)
    games = await lobby(store)
    refused = await games.publish("game", lambda _: cmd.Join(at=1, player="p4"))
    assert refused.result.why is Why.TOO_MANY_COMMANDS
    for _ in range(2):
        await games.publish("game", lambda _: cmd.Stop(at=1, player="p1"))
    assert len(await store.read("game")) == 4


@pytest.mark.parametrize("damage", [b"junk", b'{"v":2}'])
async def test_a_damaged_log_is_set_aside_and_left_as_it_is(store, damage):
    await put_game(store, Table(game="bad"))
    await store.commit([Append("bad", damage, None)])
    games = await lobby(store)
    assert ([game.record.id for game in games], games.damaged) == (["game"], {"bad"})
    assert (await store.read("bad"))[-1] == damage
