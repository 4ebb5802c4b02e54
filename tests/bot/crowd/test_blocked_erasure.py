"""A block does not take away the right to be erased."""

import asyncio

import pytest

from eventstore.service.orders import set_blocked
from tests.bot.chat.test_operator import order


@pytest.mark.parametrize(
    ("blocked", "where"), [("person", "private"), ("person", "group"), ("group", "group")]
)
async def test_forgetme_erases_in_spite_of_a_block(world, blocked, where):
    await world.start(ONUW_SEND_RATE=30)
    party = await world.lobby(3)
    await party.play_vote()
    await asyncio.sleep(70)
    ana = party.people[0]
    chat = world.group if where == "group" else world.telegram.private(ana)
    await order(world, set_blocked, ana.id if blocked == "person" else world.group.id, True)
    assert "erased" in await world.forget(ana, chat)
    await asyncio.sleep(3)
    assert "erased" in chat.messages[-1].text
    members = (await world.stored(party.id)).record.members.values()
    assert {each.user for each in members} == {None, *(each.id for each in party.people[1:])}


async def test_a_blocked_person_gets_one_question_a_minute_and_nothing_else(world):
    await world.start(ONUW_SEND_RATE=30)
    await asyncio.sleep(1)
    pest = world.people[0]
    chat = world.telegram.private(pest)
    await order(world, set_blocked, pest.id, True)
    for text in ["/forgetme", "/help", "/onww", "/forgetme now"] * 5:
        chat.say(pest, text)
        await asyncio.sleep(2)
    [question] = [message for message in chat.messages if not message.text.startswith("/")]
    assert "shall I erase" in question.text
