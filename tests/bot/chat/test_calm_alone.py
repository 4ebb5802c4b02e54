"""A game alone takes few calls, and needs no typing."""

import asyncio
from random import Random

import pytest

from benchmarks import calls
from bot.playground.actors import buttons_for
from tests.alone import Alone
from tests.world import glance, settle, tap_each


@pytest.fixture
async def alone(world):
    world.telegram.pacing = True
    return Alone(await world.start(**calls.settings(1, night_seconds=45)))


async def test_quick_games_keep_to_their_budget(world, alone):
    counts = []
    for seed, person in enumerate(world.people[:5]):
        chat = await calls.play_alone(world.telegram, person, Random(seed))
        await asyncio.sleep(60)
        counts.append(calls.count_in(world.telegram, chat))
        assert [each for each in chat.messages if each.buttons] == [chat.messages[-1]]
    assert max(counts) <= calls.MOST_CALLS_ALONE, counts


async def test_buttons_under_the_latest_lines_carry_a_whole_day(alone):
    day = await alone.day()
    await asyncio.sleep(20)
    talk = alone.group.messages[-1]
    assert [each for each in alone.group.messages if each.buttons] == [day, talk]
    assert len(day.buttons) <= 10
    assert len(talk.buttons) == 3

    before, offer = talk.text, talk.buttons[0]
    await talk.tap_data(alone.person, offer.data).answer()
    await asyncio.sleep(3)
    talk = alone.group.messages[-1]
    assert len(await alone.own_statements()) == 1
    assert talk.text != before
    assert offer.data not in [each.data for each in talk.buttons]
    await talk.tap(alone.person, "I'm ready").answer()
    await alone.wait_for("vote")


async def test_the_message_answers_a_tap_at_once_and_is_not_posted_again_as_a_reminder(alone):
    day = await alone.day()
    await asyncio.sleep(22)
    for label in ("Truth", "Say it"):
        await glance()
        await day.tap(alone.person, label).answer()
    await asyncio.sleep(1.1)
    assert "Ana: Villager" in day.text
    await asyncio.sleep(50)
    await settle()
    assert [each for each in alone.group.messages if buttons_for(each, "truth")] == [day]


async def test_the_night_keeps_no_instruction_once_it_is_over(alone):
    night = await alone.begin("troublemaker")
    assert "Now tap the second" in await tap_each(night, alone.person, "Bolt")
    await tap_each(night, alone.person, "Cog")
    await alone.wait_for("ready")
    await asyncio.sleep(10)
    assert ("Troublemaker" in night.text, "tap" in night.text.lower()) == (True, False)
