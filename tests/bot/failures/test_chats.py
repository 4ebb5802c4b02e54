import asyncio

import pytest

from bot.emulator import Fault
from eventstore.stores.port import RecordKind
from tests.bot.failures.watching import calls, eventually, store_of, switch_on, until
from tests.world import PATIENCE, offers


@pytest.mark.parametrize("cause", ["deleted", "not editable"])
async def test_a_message_that_cannot_be_edited_is_posted_again(running, cause):
    party = await running.lobby(1)
    if cause == "deleted":
        running.group.delete(party.lobby)
    else:
        running.telegram.inject(Fault(status=400, method="editMessageText", times=1))
    await party.press(party.lobby, running.people[1], "join")
    assert running.people[1].name in (await party.wait_for("deal", after=party.lobby)).text


async def test_a_player_who_blocked_the_bot_plays_on_and_is_not_written_to_again(world):
    await world.start(ONUW_NIGHT_SECONDS=1)
    ana, ben, _ = world.people[:3]
    told, untold = world.telegram.private(ana), world.telegram.private(ben)
    await world.reply_to(ana, "/start", told)
    await world.reply_to(ben, "/start", untold)
    told.block()
    untold.bot_status = "kicked"
    vote = await (party := await world.lobby()).play_day()
    assert "You went to bed as" in await party.secrets(vote, ben)
    assert [call.status for call in calls(world, "sendMessage", told)] == [200]
    assert [call.status for call in calls(world, "sendMessage", untold)] == [200, 403]


SILENCINGS = {
    "muted": lambda group: group.mute_bot(),
    "removed": lambda group: group.remove_bot(),
    "removed unannounced": lambda group: setattr(group, "bot_status", "kicked"),
    "topic closed": lambda group: group.close_topic(5),
}


@pytest.mark.parametrize("silence", SILENCINGS.values(), ids=SILENCINGS)
async def test_a_game_ends_cleanly_when_its_chat_takes_no_more_messages(running, silence):
    world = running
    group = world.telegram.group("Forum", forum=True, admins=[world.admin])
    party = await world.lobby(3, group, topic=5)
    silence(group)
    party.lobby.tap(party.people[0], "Deal")

    async def closed():
        async with store_of(world) as store:
            return await store.get(RecordKind.OPEN, [party.id]) == [None]

    await eventually(closed)
    assert (await party.state()).stop_cause == "unreachable"
    await world.stop()
    assert sum(call.status != 200 for call in calls(world, "sendMessage", group)) <= 1

    await world.start()
    group.closed_topics.clear()
    group.bot_status = "member"
    assert (await world.lobby(1, group, topic=5)).id != party.id


@pytest.mark.parametrize(
    "heard",
    [(0, 1, 2), (2, 0, 1), (0, 2), (2, 1), ()],
    ids=["both", "joined first", "old chat", "new chat", "by the error"],
)
async def test_a_supergroup_keeps_the_game_scores_and_settings_however_the_bot_learns(world, heard):
    """`heard` picks among the old chat's notice, the new's, and the event that the bot joined."""
    await world.start(ONUW_NIGHT_SECONDS=1, ONUW_VOTE_SECONDS=1)
    await switch_on(world, world.group, "early_dawn")
    earlier = await world.lobby()
    await earlier.play_vote()

    party = await world.lobby()
    day = await party.play_night()
    await world.telegram.drained(PATIENCE)
    supergroup, queue = world.group.upgrade(), world.telegram.updates.pending
    notices = [queue.popleft() for _ in range(len(queue))]
    for index in heard:
        [(kind, notice)] = (
            each for each in notices[index].update.items() if each[0] != "update_id"
        )
        world.telegram.push({kind: notice})
        await asyncio.sleep(1)
    if heard:
        day = await supergroup.wait_for_button("Ready", PATIENCE)
    for person in party.people:
        await party.press(day, person, "ready")
    await party.all_press(await supergroup.wait_for(offers("vote"), PATIENCE), "vote")
    await supergroup.wait_for_button("Play again", PATIENCE)

    assert "in 2 (" in (await world.reply_to(world.admin, "/stats", supergroup)).text
    settings = await world.reply_to(world.admin, "/settings", supergroup)
    assert any(button.text.startswith("✅ Early dawn") for button in settings.buttons)
    await until(world, lambda: not world.telegram.pending)
    assert not any(welcomes(message) for message in supergroup.messages)


def welcomes(message):
    return message.from_bot and offers("new")(message)


@pytest.mark.parametrize("by_link", [False, True])
async def test_a_supergroup_that_adds_the_bot_is_welcomed_once(running, by_link):
    group = running.telegram.group("Big", supergroup=True, admins=[running.admin])
    group.add_bot(running.admin)
    if by_link:
        group.say(running.admin, running.from_menu("/start play"))
    await asyncio.sleep(10)
    assert sum(map(welcomes, group.messages)) == 1


async def test_a_game_that_is_opened_among_a_posts_comments_stays_there(running):
    group = running.telegram.group("Comments", supergroup=True)
    post, people = group.channel_post("News"), running.people[:3]
    post.reply(people[0], running.from_menu("/onww"))
    party = await running.party(group, people)
    post.reply(people[1], "/wjoin")
    party.lobby.reply(people[2], "/wjoin")
    result = await party.play_vote()
    await party.press(result, people[0], "replay")
    await group.wait_for(lambda message: message.file, PATIENCE)
    await party.press(result, people[0], "again")
    await party.wait_for("deal", after=result)
    assert all(message.thread is post for message in group.messages if message.from_bot)


async def test_a_reply_to_an_ordinary_message_opens_the_game_of_the_whole_chat(running):
    group, ana = running.telegram.group("Big", supergroup=True), running.people[0]
    group.say(ana, "Shall we?").reply(ana, running.from_menu("/onww"))
    assert (await running.party(group, [ana])).lobby.thread is None


async def test_an_opening_that_has_waited_for_hours_is_dropped(running):
    running.group.say(running.people[0], running.from_menu("/onww"), age=23 * 3600)
    await asyncio.sleep(5)
    assert not any(message.from_bot for message in running.group.messages)
    assert "Ben" in (await running.reply_to(running.people[1], "/onww", age=120)).text
