import asyncio
from random import Random

import pytest

from engine.decks.named import NAMED
from engine.game import commands as cmd
from eventstore.service.games import Sender
from eventstore.service.lobbies import Newcomer
from eventstore.service.seeds import Seeds
from tests.eventstore.service.playing import (
    ANA,
    BEN,
    CY,
    GROUP,
    dealt,
    finished,
    lobby,
    newcomer,
    run_out,
)


def labels(game):
    return [game.record.members[player].label for player in game.players]


async def test_all_chance_comes_from_the_source_of_seeds(start):
    service = await start(seed=7)
    opened = await service.lobbies.open(GROUP, None, newcomer(ANA))
    seeds = Seeds(Random(7))
    assert (opened.game.record.members["p1"].salt, opened.game.id) == (
        seeds.salt(),
        seeds.game_id(),
    )
    assert opened.command.seed == ""
    stopped = await service.games.send(opened.game.id, Sender(ANA), cmd.Stop)
    assert stopped.game.revealed().seed == seeds.game_seed()


async def test_no_two_games_share_an_id_a_seed_or_a_salt(start):
    service = await start()
    games = [await dealt(service), await lobby(service, topic=2)]
    assert len({game.id for game in games}) == len({game.view().commitment for game in games}) == 2
    assert len({member.salt for game in games for member in game.record.members.values()}) == 6


async def test_a_table_takes_one_game_at_a_time(start):
    service = await start()
    await lobby(service)
    with pytest.raises(ValueError, match="in play at this table"):
        await lobby(service, [BEN])
    assert len(service.games) == 1


async def test_a_lobby_opens_with_the_groups_deck_and_settings(start):
    service = await start()
    await service.groups.choose(GROUP, "pace", "quick")
    await service.groups.set(GROUP, plan=NAMED["chaos"].model_copy(update={"decks": ()}))
    public = (await lobby(service)).view()
    assert (public.settings.pace, public.plan) == ("quick", NAMED["chaos"])


async def test_a_player_or_a_computer_that_comes_back_has_the_same_alias(start):
    service = await start()
    game = await lobby(service, [ANA, BEN])
    await service.lobbies.add_computers(game.id, Sender(ANA), ["Bolt", "Chip"], 1)
    for target in ("p2", "p3"):
        await service.games.send(
            game.id, Sender(BEN if target == "p2" else ANA), cmd.Leave, target=target
        )
    await service.lobbies.add_computers(game.id, Sender(ANA), ["Bolt", "Chip"], 2)
    game = (await service.lobbies.join(game.id, newcomer(BEN))).game
    assert game.players == ("p1", "p3", "p4", "p2")
    assert labels(game) == ["Anastasia", "Bolt", "Chip", "Benedict"]


async def test_playing_again_keeps_the_host_and_the_seats(start):
    service = await start()
    last = await finished(service, voters=[ANA, BEN])
    game = (await service.lobbies.play_again(last.id, newcomer(BEN))).game
    assert sorted(labels(game)) == ["Anastasia", "Benedict", "Cyprian"]
    assert game.view().host == game.record.alias_of(ANA)
    assert await service.lobbies.play_again(game.id, newcomer(BEN)) is None


async def test_an_idle_host_is_replaced_and_is_not_seated_after_a_second_idle_game(start):
    service = await start()
    last = await finished(service, voters=[BEN, CY])
    game = (await service.lobbies.play_again(last.id, newcomer(CY))).game
    assert (game.view().host, game.seats(ANA)) == (game.record.alias_of(CY), True)
    game = (await service.lobbies.deal(game.id, Sender(CY))).game
    game = await run_out(service, await run_out(service, game))
    for user, target in ((BEN, CY), (CY, BEN)):
        await service.games.send(
            game.id, Sender(user), cmd.Vote, target=game.record.alias_of(target)
        )
    game = (await service.lobbies.play_again((await run_out(service, game)).id, newcomer(BEN))).game
    assert (game.seats(ANA), game.view().dropped) == (False, (game.record.alias_of(ANA),))


@pytest.mark.parametrize(("minutes", "seated"), [(29, True), (31, False)])
async def test_a_place_in_the_queue_lapses_after_half_an_hour(start, minutes, seated):
    service = await start()
    game = await dealt(service)
    await service.lobbies.join(game.id, Newcomer(4, lambda _: "Dee"))
    await service.games.send(game.id, Sender(ANA), cmd.Stop)
    await asyncio.sleep(minutes * 60)
    assert (await lobby(service, [BEN])).seats(4) is seated


async def test_whoever_leaves_the_group_between_games_is_not_seated_again(start):
    service = await start()
    last = await finished(service)
    await service.lobbies.left_group(GROUP, CY)
    game = (await service.lobbies.play_again(last.id, newcomer(BEN))).game
    assert sorted(labels(game)) == ["Anastasia", "Benedict"]


async def test_a_usual_deck_that_was_chosen_since_is_the_next_games(start):
    service = await start()
    last = await finished(service)
    await service.groups.set(GROUP, plan=NAMED["chaos"], plan_chosen_at=service.clock.now())
    game = (await service.lobbies.play_again(last.id, newcomer(BEN))).game
    assert game.view().plan == NAMED["chaos"]
