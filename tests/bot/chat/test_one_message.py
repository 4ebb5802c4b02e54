"""The day, the vote and the result are one message each, where Telegram allows it."""

import asyncio

import pytest

from bot.delivery import slots
from bot.emulator import Fault
from bot.replay import formats
from bot.runtime.workers import Workers
from tests.alone import Alone
from tests.world import settle


def after(message):
    return [each for each in message.chat.messages if each.serial > message.serial]


def pictures(chat):
    return [message for message in chat.messages if message.file]


async def test_a_result_is_its_picture_with_the_reveal_and_the_buttons_under_it(running):
    party = await running.lobby(3)
    vote = await party.play_day()
    result = await party.play_vote(vote)
    await asyncio.sleep(5)
    assert after(vote) == [result]
    assert (result.file.kind, result.silent) == ("photo", False)
    assert "Ana" in result.text
    await party.press(result, party.people[0], "replay")
    await asyncio.sleep(5)
    assert pictures(running.group) == [result]


async def test_so_is_a_result_alone(running):
    alone = Alone(running)
    await alone.day()
    result = await alone.finish()
    await asyncio.sleep(5)
    assert (pictures(alone.group), after(result)) == ([result], [])


async def test_a_text_that_is_too_long_for_a_caption_comes_whole_and_last(running, monkeypatch):
    result_screen = slots.result.result

    def longer(*args):
        return result_screen(*args)._replace(text="a" * 1025)

    monkeypatch.setattr(slots.result, "result", longer)
    party = await running.lobby(3)
    vote = await party.play_day()
    result = await party.play_vote(vote)
    await asyncio.sleep(5)
    [picture] = pictures(running.group)
    assert (after(vote), picture.silent, result.text) == ([picture, result], True, "a" * 1025)


@pytest.mark.parametrize("status", [400, 500])
async def test_a_picture_that_telegram_does_not_take_is_left_to_replay(running, status):
    running.telegram.inject(Fault(method="sendPhoto", status=status, times=1))
    party = await running.lobby(3)
    result = await party.play_vote()
    await asyncio.sleep(30)
    assert (pictures(running.group), after(result)) == ([], [])
    await party.press(result, party.people[0], "replay")
    assert await running.group.wait_for(lambda each: each.file)


async def test_a_result_waits_two_seconds_for_its_picture_and_none_in_a_queue(running, monkeypatch):
    run = Workers.run

    async def slowly(workers, kind, function, *args):
        if function is formats.picture:
            await asyncio.sleep(10)
        return await run(workers, kind, function, *args)

    async def wait_for_result(party, vote):
        began = running.clock.now()
        await party.play_vote(vote)
        return round((running.clock.now() - began) / 1000)

    monkeypatch.setattr(Workers, "run", slowly)
    monkeypatch.setattr("bot.delivery.replays.MOST_WAITING_TO_BE_DRAWN", 1)
    parties = [await running.lobby(3, running.telegram.group(title)) for title in "AB"]
    votes = [await party.play_day() for party in parties]
    sooner, later = sorted(await asyncio.gather(*map(wait_for_result, parties, votes)))
    assert later - sooner == 2
    await asyncio.sleep(30)
    assert running.telegram.call_counts["sendPhoto"] == 0


async def test_a_result_that_a_crash_cut_off_is_sent_whole_at_the_next_start(running):
    stuck = running.telegram.inject(Fault("hang", method="sendPhoto", times=1))
    party = await running.lobby(3)
    vote = await party.play_day()
    await party.all_press(vote, "vote", (1, 0))
    await running.telegram.until(lambda: stuck.hits)
    await running.crash()
    await running.start()
    result = await party.wait_for("again")
    await asyncio.sleep(30)
    assert after(vote) == pictures(running.group) == [result]


async def test_at_night_all_are_called_at_once_and_later_only_those_who_have_not_tapped(world):
    await world.start(ONUW_NIGHT_SECONDS=30)
    party = await world.lobby(12)
    night = await party.deal()
    await party.all_press(night, "hand")
    await settle()
    assert world.group.notified(after=party.lobby) == set(party.people)

    day = await party.play_night(night)
    unreached = [person for person in party.people if person not in day.notified]
    await party.all_press(day, "hand", people=unreached[2:])
    await asyncio.sleep(10)
    assert after(day) == []
    await asyncio.sleep(15)
    [summons] = after(day)
    assert set(summons.notified) == set(unreached[:2])

    vote = await party.play_day(day)
    await party.all_press(vote, "hand")
    await asyncio.sleep(25)
    assert after(vote) == []
