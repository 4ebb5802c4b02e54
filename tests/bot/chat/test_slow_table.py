import asyncio

from bot.playground.actors import buttons_for


async def test_those_who_are_not_ready_in_a_long_day_are_called_and_get_time(world):
    await world.start(ONUW_DAY_SECONDS=1800)
    party = await world.lobby(6)
    day = await party.play_night()
    await party.all_press(day, "ready", people=party.people[:4])
    again = await party.wait_for("ready", after=day)
    assert all(person.name in again.text for person in party.people[4:])
    await asyncio.sleep(290)
    assert not any(buttons_for(message, "vote") for message in party.group.messages)
    await party.wait_for("vote")


async def test_a_last_call_posts_no_message(world):
    await world.start()
    party = await world.lobby(3)
    vote = await party.play_day()
    await asyncio.sleep(40)
    assert (await party.state()).clock.last_called
    assert party.group.messages[-1].id == vote.id
