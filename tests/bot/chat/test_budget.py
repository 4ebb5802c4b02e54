"""The benchmark's count of calls, on virtual time."""

import asyncio
from random import Random
from types import SimpleNamespace

import pytest

from benchmarks import calls
from benchmarks.party import Party
from eventstore.stores.opening import open_store


@pytest.mark.parametrize("privacy_mode", [False, True])
@pytest.mark.parametrize("gap", calls.BUDGETS)
async def test_a_game_of_ten_keeps_to_its_budget_and_meets_no_429(world, gap, privacy_mode):
    world.telegram.pacing, world.telegram.privacy_mode = True, privacy_mode
    await world.start(**calls.settings(gap, night_seconds=45))
    store = open_store(None, world.config.data_dir)
    try:
        party = Party(SimpleNamespace(telegram=world.telegram, reader=store), calls.PLAYERS, gap)
        await calls.play(party, gap, Random(0))
    finally:
        await store.close()
    await asyncio.sleep(120)
    assert calls.count(world.telegram, party) <= calls.BUDGETS[gap].most_calls


async def test_a_game_with_computers_who_talk_meets_no_429(world):
    world.telegram.pacing = True
    await world.start(**calls.settings(1, night_seconds=20))
    store = open_store(None, world.config.data_dir)
    try:
        party = Party(SimpleNamespace(telegram=world.telegram, reader=store), 2, 1)
        await calls.play_with_computers(party, 120, Random(0))
    finally:
        await store.close()
    assert calls.count(world.telegram, party) <= 50
