from random import Random

import pytest

from engine.decks.named import NAMED
from engine.game import commands as cmd
from eventstore.service.games import Sender
from eventstore.service.seeds import Seeds
from tests.eventstore.service.playing import ANA, BEN, CY, GROUP, dealt, finished, lobby, newcomer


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
        await service.games.send(game.id, Sender(ANA), cmd.Leave, target=target)
    await service.lobbies.add_computers(game.id, Sender(ANA), ["Bolt", "Chip"], 2)
    game = (await service.lobbies.join(game.id, newcomer(BEN))).game
    assert game.players == ("p1", "p3", "p4", "p2")
    assert labels(game) == ["Anastasia", "Bolt", "Chip", "Benedict"]


async def test_playing_again_seats_those_who_voted_and_makes_the_asker_the_host(start):
    service = await start()
    last = await finished(service, voters=[ANA, BEN])
    game = (await service.lobbies.play_again(last.id, newcomer(BEN))).game
    assert labels(game) == ["Benedict", "Anastasia"]
    assert (game.view().host, game.seats(CY)) == (game.record.alias_of(BEN), False)
    assert await service.lobbies.play_again(game.id, newcomer(BEN)) is None
