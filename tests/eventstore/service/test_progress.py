import asyncio

from engine.settings import SECOND
from eventstore.service.games import Sender
from tests.eventstore.service.playing import ANA, GROUP, dealt, finished, lobby, run_out


async def test_a_period_waits_for_its_own_message_and_then_runs_its_length(start):
    service = await start()
    game = await dealt(service)
    await service.progress.delivered(game.id, "lobby")
    await asyncio.sleep(600)
    assert service.games.get(game.id).awaits_delivery
    await service.progress.delivered(game.id, "night1")
    await asyncio.sleep(44)
    assert service.games.get(game.id).period == "night1"
    await asyncio.sleep(2)
    assert service.games.get(game.id).period == "day"


async def test_the_time_of_an_outage_is_given_back(start):
    service = await start()
    game = await dealt(service)
    await service.progress.delivered(game.id, game.period)
    await asyncio.sleep(20.5)
    service = await start(down_for=600)
    await asyncio.sleep(1)
    game = service.games.get(game.id)
    assert game.period == "night1"
    assert round((game.ends_at - service.clock.now()) / SECOND) == 45 - 20 - 1


async def test_an_ended_game_is_scored_at_once_and_closed_when_its_result_is_up(start):
    game = await finished(await start())
    service = await start()
    await asyncio.sleep(1)
    assert ((await service.scores.of_group(GROUP)).boards["all"].games, len(service.games)) == (
        1,
        1,
    )
    await service.progress.delivered(game.id, game.period)
    assert ((await service.scores.of_group(GROUP)).boards["all"].games, len(service.games)) == (
        1,
        0,
    )
    assert len((await start()).games) == 0


async def test_an_abandoned_game_is_closed_without_a_message(start):
    service = await start()
    game = await dealt(service)
    await service.progress.abandon(game.id)
    await asyncio.sleep(1)
    assert len(service.games) == 0
    assert (await service.games.find(game.id)).view().stop_cause == "unreachable"


async def test_computers_claim_and_vote_by_themselves(start):
    service = await start()
    game = await lobby(service, [ANA])
    await service.lobbies.add_computers(game.id, Sender(ANA), ["Bolt", "Chip"], 2)
    game = (await service.lobbies.deal(game.id, Sender(ANA))).game
    await run_out(service, await run_out(service, game))
    await asyncio.sleep(1)
    public = service.games.get(game.id).view()
    assert (public.period, public.waiting_for, set(public.claims)) == (
        "vote",
        ("p1",),
        {"p2", "p3"},
    )
