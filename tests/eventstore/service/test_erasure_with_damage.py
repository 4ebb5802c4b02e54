import pytest

from eventstore.stores.port import Put, RecordKind
from tests.eventstore.service.playing import ANA, BEN, CY, GROUP, finished, lobby
from tests.eventstore.service.test_erasure import naming

DAMAGES = {
    "cut short": lambda value: value[:-1],
    "id garbled": lambda value: value.replace(b"%d" % BEN, b"\0\0\0"),
    "lost": lambda value: None,
}


@pytest.fixture
async def game(start):
    """An ended game, after which Ben asked to hear of the next."""
    service = await start()
    game = await finished(service)
    await service.progress.delivered(game.id, game.period)
    await service.groups.watch(GROUP, BEN, "Friends")
    return game


async def damage(store, kind, change):
    await store.commit([Put(kind, key, change(value)) async for key, value in store.scan(kind)])


@pytest.mark.parametrize("how", DAMAGES)
async def test_no_name_or_id_stays_whichever_kind_of_record_is_damaged(start, store, game, how):
    sound = [Put(kind, *record) for kind in RecordKind async for record in store.scan(kind)]
    kinds, left = await naming(store, BEN), {}
    assert len(kinds) >= 6
    for kind in kinds:
        await store.commit(sound)
        await damage(store, kind, DAMAGES[how])
        await (await start()).erasure.erase(BEN)
        left[kind] = await naming(store, BEN)
    assert left == {kind: set() for kind in kinds}


async def test_the_first_releases_scores_lose_the_name_if_they_are_still_there(start, store, game):
    service = await start()
    await store.commit([Put(RecordKind.FIRST_GROUP_SCORES, str(GROUP), b'{"%d":"Benedict"}' % BEN)])
    await service.erasure.erase(BEN)
    assert await naming(store, BEN) == set()


async def test_an_open_games_damaged_record_is_written_anew_without_them(start, store):
    service = await start()
    game = await lobby(service)
    await damage(store, RecordKind.GAMES, DAMAGES["id garbled"])
    await service.erasure.erase(BEN)
    assert await naming(store, BEN) == set()
    assert (await start()).games.get(game.id).players == ("p1", "p3")


async def test_a_damaged_record_of_other_people_is_left_for_the_operator(start, store):
    service = await start()
    game = await lobby(service, (ANA, CY))
    await damage(store, RecordKind.GAMES, DAMAGES["cut short"])
    before = await store.get(RecordKind.GAMES, [game.id])
    await (await start()).erasure.erase(BEN)
    assert await store.get(RecordKind.GAMES, [game.id]) == before
