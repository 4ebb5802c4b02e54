import asyncio

from bot.playground.actors import buttons_for
from tests.world import tap_each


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


async def test_one_tap_gives_a_game_of_a_working_day(running):
    party = await running.lobby(3)
    assert "Night: 2 hours. Day: 4 hours" in await party.menu(
        party.lobby, party.people[1], "All day"
    )
    assert "all day" in party.lobby.text
    assert "Dawn in 2 hours" in (await party.deal()).text


async def test_whoever_is_about_to_miss_a_long_vote_is_notified(world):
    await world.start(ONUW_VOTE_SECONDS=1800)
    party = await world.lobby(3)
    day = await party.play_night()
    vote = await party.play_day(day)
    await party.all_press(vote, "vote", (1, 0), people=party.people[:2])
    reminder = await world.group.wait_for(lambda each: each.buttons, 1500, after=vote)
    assert (reminder.notified, (await party.state()).phase) == ([party.people[2]], "vote")


async def test_a_short_phase_says_when_it_ends_and_warns_just_before(world):
    await world.start(ONUW_NIGHT_SECONDS=30, ONUW_SEND_RATE=30)
    party = await world.lobby(3)
    night = await party.deal()
    assert {each.get("date_time_format") for each in night.entities} >= {"r", "T"}
    await asyncio.sleep(18)
    assert "Last seconds" not in night.text
    await asyncio.sleep(3)
    assert "Last seconds" in night.text


async def test_a_second_lobby_is_refused_with_the_way_to_a_second_table(running):
    await running.lobby(3)
    assert "each topic is a table" in (await running.reply_to(running.stranger, "/onww")).text


async def test_a_reminder_is_sent_even_if_the_board_has_just_moved(world):
    await world.start(ONUW_DAY_SECONDS=4 * 3600, ONUW_SEND_RATE=30)
    party = await world.lobby(4, cards=["villager"])
    day = await party.play_night()
    await asyncio.sleep(70)
    await tap_each(day, party.people[0], "Truth", "Say it")
    moved = await party.wait_for("ready", after=day)
    await party.all_press(moved, "ready", people=party.people[:3])
    assert (await party.wait_for("ready", after=moved)).notified == [party.people[3]]
