"""Groups and chats as Telegram really has them."""

import asyncio

import pytest

from bot.emulator import Fault
from tests.alone import Alone
from tests.world import PATIENCE, offers, settle


def board_of(party):
    [board] = filter(offers("ready"), party.group.messages)
    return board


async def claim(party, seat, role):
    board_of(party).reply(party.people[seat], f"I'm the {role}")
    await asyncio.sleep(1)


async def test_in_a_basic_group_the_board_keeps_following_talk_that_the_bot_cannot_hear(running):
    party = await running.lobby(3)
    await party.play_night()
    for seat in range(3):
        running.group.talk(party.people[0], 30)
        await asyncio.sleep(61)
        await claim(party, seat, "villager")
        assert running.group.messages[-1] is board_of(party)


@pytest.mark.parametrize("busy", ["another group", "another topic", "a topic beside General"])
async def test_talk_elsewhere_does_not_move_the_board_and_talk_at_its_table_does(world, busy):
    world.hear_everything()
    await world.start()
    group = world.telegram.group("Friends", forum=busy != "another group")
    party = await world.lobby(3, group, topic=500 if busy == "another topic" else None)
    day = await party.play_night()
    if busy == "another group":
        world.group.talk(world.stranger, 30)
    else:
        group.talk(world.stranger, 30, topic=600)
    await claim(party, 0, "seer")
    assert board_of(party) is day
    group.talk(world.stranger, 8, topic=party.topic)
    await claim(party, 1, "robber")
    assert board_of(party) is group.messages[-1]


@pytest.mark.parametrize("quietly", [False, True])
async def test_a_player_who_leaves_a_big_group_frees_their_seat(running, quietly):
    group = running.telegram.group("Big", supergroup=True, admins=[running.admin])
    group.promote_bot()
    party = await running.lobby(4, group)
    group.leave(party.people[3], quietly=quietly)
    await settle()
    assert (await party.state()).players == ("p1", "p2", "p3")


async def test_a_game_alone_is_played_inside_the_topic_in_which_it_was_asked_for(running):
    alone = Alone(running)
    alone.topic = 7
    alone.since = alone.group.say(alone.person, "/onww", topic=7)
    await alone.dealt()
    await asyncio.sleep(15)
    alone.group.say(alone.person, "Bolt is lying", topic=7)
    await asyncio.sleep(15)
    result = await alone.finish()
    await alone.press(result, alone.person, "replay")
    await alone.press(result, alone.person, "again")
    await alone.wait_for("hand", after=result)
    assert {message.topic for message in alone.group.messages} == {7}


async def test_a_game_alone_outlives_its_topic(running):
    alone = Alone(running)
    alone.topic = 7
    alone.group.say(alone.person, "/onww", topic=7)
    await alone.dealt()
    alone.group.turn_topics_off()
    alone.topic = None
    assert await alone.finish()


async def test_a_restricted_bot_that_is_added_again_says_hello(running):
    group = running.group
    group.restrict_bot()
    party = await running.lobby(1)
    group.remove_bot()
    await settle()
    assert (await party.state()).stop_cause == "unreachable"
    group.add_bot(running.admin)
    assert await group.wait_for(offers("new"), after=party.lobby)


async def test_a_game_goes_on_in_the_main_chat_when_topics_are_turned_off(running):
    forum = running.telegram.group("Club", forum=True)
    party = await running.lobby(3, forum, topic=500)
    forum.turn_topics_off()
    party.topic = None
    day = await party.play_night()
    await running.stop()
    await running.start()
    await claim(party, 0, "seer")
    assert "p1" in dict((await party.state()).claims)
    assert await party.play_vote(await party.play_day(day))


async def test_with_topics_off_a_second_table_is_told_that_it_cannot_go_on(running):
    forum = running.telegram.group("Club", forum=True)
    first = await running.lobby(running.people[:3], forum, topic=500)
    second = await running.lobby(running.people[3:6], forum, topic=600)
    forum.turn_topics_off()
    first.topic = None
    night = await first.deal()
    second.lobby.tap(second.people[0], "Deal")
    await forum.wait_for(offers("new"), PATIENCE)
    assert (await second.state()).phase.ended
    assert await first.play_night(night)


async def test_a_game_whose_topic_is_deleted_stays_out_of_the_other_topics(running):
    forum = running.telegram.group("Club", forum=True)
    party = await running.lobby(3, forum, topic=500)
    forum.delete_topic(500)
    await party.press(party.lobby, party.people[0], "deal")
    await asyncio.sleep(5)
    assert (await party.state()).stop_cause == "unreachable"
    assert forum.messages == []


async def test_a_failure_to_ask_about_topics_loses_no_game(running):
    forum = running.telegram.group("Club", forum=True)
    party = await running.lobby(3, forum, topic=500)
    await party.deal()
    forum.turn_topics_off()
    party.topic = None
    fault = running.telegram.inject(Fault(method="getChat", times=1))
    assert await party.wait_for("ready")
    assert fault.hits


async def test_the_first_command_after_topics_are_turned_off_finds_the_game(running):
    forum = running.telegram.group("Club", forum=True)
    party = await running.lobby(2, forum, topic=500)
    forum.turn_topics_off()
    forum.say(running.people[2], running.from_menu("/wjoin"))
    await settle()
    assert len((await party.state()).players) == 3
