"""What the next game keeps of the last."""

import asyncio

import pytest

from engine.decks.plan import DeckPlan
from engine.game import commands as cmd
from engine.settings import Settings
from eventstore.service.games import Sender
from eventstore.service.lobbies import Newcomer
from tests.eventstore.service.playing import ANA, BEN, CY, GROUP, lobby, newcomer, run_out

DEV = Newcomer(700_004, lambda seated: "Dev")


def labels(game, players):
    return [game.record.members[player].label for player in players]


async def play(service, game):
    """A short game that nobody takes part in, to its end."""
    game = (await service.lobbies.deal(game.id, Sender(ANA))).game
    while not game.phase.ended:
        game = await run_out(service, game)
    await service.progress.delivered(game.id, game.period)
    return game


async def test_an_unseated_player_who_joins_is_queued_and_has_a_seat_in_the_next_game(start):
    service = await start()
    game = await lobby(service)
    await service.lobbies.join(game.id, DEV)
    await service.games.send(game.id, Sender(ANA), cmd.Leave, target="p4")
    await service.lobbies.join(game.id, DEV)
    # Not even a seat that comes free lets them back into this game.
    await service.games.send(game.id, Sender(CY), cmd.Leave, target="p3")
    game = (await service.lobbies.join(game.id, newcomer(CY))).game
    assert (labels(game, game.queue), len(game.players)) == (["Dev"], 3)
    await play(service, game)
    again = (await service.lobbies.play_again(game.id, newcomer(ANA))).game
    assert "Dev" in labels(again, again.players)


async def test_after_nobody_voted_the_seats_and_the_deck_are_kept(start):
    service = await start()
    game = await lobby(service)
    await service.games.send(
        game.id, Sender(ANA), cmd.ChangeDeck, add=("witch",), remove=("villager",)
    )
    last = await play(service, game)
    assert last.view().stop_cause == "no_votes"
    again = (await service.lobbies.play_again(game.id, newcomer(BEN))).game
    assert sorted(labels(again, again.players)) == sorted(labels(last, last.players))
    assert again.view().deck == last.view().deck


@pytest.mark.parametrize(("pace", "kept"), [("normal", False), ("all_day", True)])
async def test_the_queue_and_the_pace_of_a_slow_table_outlast_a_night(start, pace, kept):
    service = await start()
    game = await lobby(service)
    await service.games.send(game.id, Sender(ANA), cmd.Configure, settings=Settings(pace=pace))
    await service.lobbies.deal(game.id, Sender(ANA))
    await service.lobbies.join(game.id, DEV)
    await service.games.send(game.id, Sender(ANA), cmd.Stop)
    await service.progress.delivered(game.id, "stopped")
    service = await start(down_for=16 * 3600)
    again = (await service.lobbies.play_again(game.id, newcomer(ANA))).game
    assert ("Dev" in labels(again, again.players), again.view().slow) == (kept, kept)


async def test_a_slow_evening_has_its_recap_only_a_day_after_its_last_game(start):
    service = await start()
    await service.groups.choose(GROUP, "pace", "all_day")
    for _ in range(2):
        game = (await service.lobbies.deal((await lobby(service)).id, Sender(ANA))).game
        await service.games.send(game.id, Sender(ANA), cmd.Stop)
        await service.progress.delivered(game.id, "stopped")
        service = await start(seed=game.id, down_for=23 * 3600)
        assert service.recaps.due() == []
    service = await start(down_for=3600)
    assert [owed.group for owed in service.recaps.due()] == [GROUP]


async def test_a_game_alone_counts_only_once_it_has_a_verdict(start):
    service = await start()
    await service.groups.set(ANA, language="en")

    async def opened():
        computers, brief = ["Bolt", "Chip"], Settings(night_seconds=2, day_seconds=1)
        outcome = await service.lobbies.open_alone(
            None, newcomer(ANA), computers, DeckPlan(), brief
        )
        return outcome.game

    stopped = await opened()
    await service.lobbies.deal(stopped.id, Sender(ANA))
    await service.games.send(stopped.id, Sender(ANA), cmd.Stop)
    first = await play(service, await opened())
    await asyncio.sleep(1)
    assert (first.record.number, (await opened()).record.number) == (0, 1)
