import asyncio

import pytest

from eventstore.service.archive import audited, export_game
from eventstore.service.erasure import BeingErased, StillPlaying
from eventstore.stores.port import RecordKind
from tests.eventstore.service.playing import (
    ANA,
    BEN,
    GROUP,
    NAMES,
    dealt,
    finished,
    lobby,
    newcomer,
)


async def naming(store, user):
    """The kinds of record that hold their id or their name."""
    return {
        kind
        for kind in RecordKind
        async for key, value in store.scan(kind)
        if str(user).encode() in key.encode() + value or NAMES[user].encode() in value
    }


async def test_no_record_names_an_erased_person_and_their_games_still_pass_the_audit(start, store):
    service = await start()
    game = await finished(service)
    await service.progress.delivered(game.id, game.period)
    await service.groups.watch(GROUP, BEN, "Friends")
    next_game = await lobby(service)
    assert len(await naming(store, BEN)) == 6
    await service.erasure.erase(BEN)
    assert await naming(store, BEN) == set()
    assert service.games.get(next_game.id).players == ("p1", "p3")
    assert len((await service.scores.of_group(GROUP)).boards["all"].leaders) == 2
    assert audited(await export_game(store, game.id)).id == game.id


async def test_nothing_is_erased_of_a_person_who_holds_a_card(start, store):
    service = await start()
    await dealt(service)
    with pytest.raises(StillPlaying):
        await service.erasure.erase(BEN)
    assert await naming(store, BEN) == {RecordKind.GAMES, RecordKind.PEOPLE}


async def test_a_person_who_is_being_erased_gets_into_no_new_game(start, store):
    service = await start()
    last = await finished(service)
    erasing = asyncio.create_task(service.erasure.erase(BEN))
    await asyncio.sleep(0)
    with pytest.raises(BeingErased):
        await service.lobbies.open(GROUP, 2, newcomer(BEN))
    again = await service.lobbies.play_again(last.id, newcomer(ANA))
    await erasing
    assert (len(again.game.players), await naming(store, BEN)) == (2, set())
