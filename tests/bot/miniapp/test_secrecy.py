"""What a connection receives, when, and how much, tells nothing of another's secrets."""

import asyncio

from bot.locales import words
from bot.miniapp.connection import as_text
from bot.miniapp.rendering.own import table_json
from bot.miniapp.rendering.shared import shared_json
from bot.screens.roster import Roster
from bot.table.drafts import Draft
from engine.places import GUEST
from engine.rulesets import NEWEST
from eventstore.service.handle import GameHandle
from tests.bot.miniapp.tables import get_table
from tests.bot.screens.test_secrecy import ME, play_out, twins
from tests.world import settle

DECK = ["werewolf", "werewolf", "seer", "robber", "troublemaker", "villager", "villager"]


def sent_to(viewer, game):
    """The very text, so its size too."""
    game = GameHandle(game)
    roster = Roster(words("en"), game.record)
    return as_text(
        table_json(shared_json(roster, game), roster, game.view(viewer), viewer, Draft())
    )


def test_games_that_differ_only_in_secrets_are_sent_alike_whatever_the_role():
    waiting = set(NEWEST.roles)
    for seed in range(5000):
        first, second = twins(seed, list(NEWEST.roles))
        card = first.state.dealt[ME]
        if card not in waiting or first.state.dealt == second.state.dealt:
            continue
        given, moments = play_out(first, seed, seed)
        given_too, moments_too = play_out(second, seed, seed + seed % 2)
        if given == given_too:
            for one, other in zip(moments, moments_too, strict=True):
                assert sent_to(ME, one) == sent_to(ME, other), seed
                assert sent_to(GUEST, one) == sent_to(GUEST, other), seed
            waiting.remove(card)
        if not waiting:
            break
    assert not waiting


async def test_nothing_at_all_arrives_while_others_act_in_secret(world, pages):
    party = await world.lobby(4, deck=DECK, cards=["seer", "troublemaker", "werewolf", "villager"])
    await party.deal()
    world.group.join(world.stranger)
    seer, troublemaker, wolf, *onlookers = await pages(party, [*party.people, world.stranger])
    names = [person.name for person in party.people]

    async def all_that_they_have():
        await settle()
        _, fetched = await get_table(world, party.people[3], party.id)
        return [len(page.received) for page in onlookers], fetched | {"now": 0}

    before = await all_that_they_have()
    await seer.tap(names[2])
    await seer.do(seer.table["me"]["look"])
    for name in (names[0], names[3]):
        await troublemaker.tap(name)
    await wolf.do(wolf.button("act"))
    assert (await wolf.do({"verb": "pick", "args": ["1", wolf.table["you"]]}))["refused"]
    assert seer.table["me"]["notes"][0]["card"] == "werewolf"
    assert await all_that_they_have() == before

    await wolf.reaches("day")
    await asyncio.sleep(1)
    before = await all_that_they_have()
    await wolf.do(wolf.button("bluff"))
    await seer.do(seer.button("truth"))
    assert wolf.table["me"]["shown"]
    await asyncio.sleep(70)
    assert await all_that_they_have() == before

    for page in (seer, troublemaker, wolf, onlookers[0]):
        await page.do(page.button("ready"))
    await wolf.reaches("vote")
    await wolf.tap(names[0])
    before = await all_that_they_have()
    await wolf.tap(names[3])
    assert await all_that_they_have() == before
