"""A reply to the board counts wherever the board has gone, and one to a panel stays private."""

import asyncio

import pytest

from tests.world import offers, settle


async def pushed_up_by_talk(world, party):
    world.group.talk(party.people[1], 30)
    [day] = filter(offers("ready"), world.group.messages)
    day.reply(party.people[1], "I'm the robber")


async def asked_for_again(world, party):
    world.group.say(party.people[1], world.from_menu("/game"))


async def reminded_of(world, party):
    await asyncio.sleep(241)


@pytest.mark.parametrize("move", [pushed_up_by_talk, asked_for_again, reminded_of])
async def test_a_reply_that_was_begun_before_the_board_moved_counts(world, move):
    world.group = world.telegram.group("Friends", supergroup=True)
    await world.start(ONUW_DAY_SECONDS=300)
    party = await world.lobby(3)
    day = await party.play_night()
    await move(world, party)
    board = await party.wait_for("ready", after=day)
    await asyncio.sleep(45)
    day.reply(party.people[0], "I'm the seer")
    await settle()
    assert "p1" in dict((await party.state()).claims)
    assert (day.text, day.buttons) == ("⬇️ The game goes on below.", [])
    await party.play_day(board)
    await settle()
    assert day.deleted


async def test_a_reply_to_the_board_or_to_a_line_outlasts_the_computers_talk(world):
    await world.start(ONUW_DAY_SECONDS=300)
    party = await world.lobby(2)
    await party.add_computers(4)
    day = await party.play_night()
    line = await world.group.wait_for(lambda each: not each.buttons, 60, after=day)
    await asyncio.sleep(80)
    line.reply(party.people[1], "I'm the robber")
    await party.wait_for("ready", after=day)
    await asyncio.sleep(12)
    day.reply(party.people[0], "I'm the seer")
    await settle()
    assert {"p1", "p2"} <= dict((await party.state()).claims).keys()


async def test_stubs_go_together_after_two_minutes_even_through_a_crash(world):
    await world.start(ONUW_DAY_SECONDS=3000)
    party = await world.lobby(3)
    copies = [await party.play_night()]
    for wait in (30, 80, 1):
        copies.append(await world.reply_to(party.people[0], "/game", buttons="ready"))
        await asyncio.sleep(wait)
    await world.crash()
    await world.start()
    await asyncio.sleep(15)
    assert [each.deleted for each in copies] == [True, True, False, False]
    await asyncio.sleep(120)
    assert [each.deleted for each in copies] == [True, True, True, False]
    assert world.telegram.call_counts["deleteMessages"] == 2


@pytest.mark.parametrize("linked", [False, True])
async def test_nothing_comes_in_public_of_a_reply_to_ones_own_panel(running, linked):
    running.telegram.ephemeral.replies_name_message = linked
    party = await running.lobby(3)
    ana, day = party.people[0], await party.play_night()
    await party.press(day, ana, "panel")
    await asyncio.sleep(1)
    [panel] = running.group.ephemeral_for(ana)
    before = [each.text for each in running.group.messages], await party.state()
    for text in ("I'm a werewolf", "/claim werewolf", "/claim wearwoolfe?", "/help", "/wstop"):
        panel.reply(ana, running.from_menu(text))
    await asyncio.sleep(30)
    assert running.telegram.pending == 0
    assert ([each.text for each in running.group.messages], await party.state()) == before
