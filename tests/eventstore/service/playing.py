"""Plays through the service alone, as a front end that delivers every message at once."""

import asyncio

from engine.game import commands as cmd
from eventstore.service.games import Sender
from eventstore.service.lobbies import Newcomer

GROUP = -1
ANA, BEN, CY = 700_001, 700_002, 700_003
NAMES = {ANA: "Anastasia", BEN: "Benedict", CY: "Cyprian"}


def newcomer(user):
    return Newcomer(user, lambda seated: NAMES[user])


async def lobby(service, users=(ANA, BEN, CY), topic=None):
    host, *guests = users
    game = (await service.lobbies.open(GROUP, topic, newcomer(host))).game
    for user in guests:
        game = (await service.lobbies.join(game.id, newcomer(user))).game
    return game


async def dealt(service):
    game = await lobby(service)
    return (await service.lobbies.deal(game.id, Sender(ANA))).game


async def run_out(service, game):
    """Deliver the message of its period, and give the game as the next period finds it."""
    await service.progress.delivered(game.id, game.period)
    async with asyncio.timeout(3600):
        while service.games.get(game.id).period == game.period:  # noqa: ASYNC110
            await asyncio.sleep(1)
    return service.games.get(game.id)


async def finished(service, voters=(ANA, BEN, CY)):
    """Its result is not delivered yet."""
    game = await run_out(service, await run_out(service, await dealt(service)))
    for user in voters:
        target = game.record.alias_of(BEN if user == ANA else ANA)
        await service.games.send(game.id, Sender(user), cmd.Vote, target=target)
    return await run_out(service, game)
