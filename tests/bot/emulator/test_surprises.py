"""What Telegram does that a bot's author would not guess."""

import pytest
from telegram import Update
from telegram.error import BadRequest


def heard(telegram, kind="message"):
    return [each.update[kind] for each in telegram.updates.pending if kind in each.update]


@pytest.mark.parametrize("privacy_mode", [False, True])
async def test_a_reply_to_a_deleted_message_has_no_link(telegram, bot, ana, privacy_mode):
    telegram.privacy_mode = privacy_mode
    group = telegram.group("Friends")
    await bot.send_message(group.id, "Board")
    [board] = group.messages
    await bot.delete_message(group.id, board.id)
    board.reply(ana, "I'm the Seer")
    links = [message.get("reply_to_message") for message in heard(telegram)]
    assert links == ([] if privacy_mode else [None])


@pytest.mark.parametrize("linked", [False, True])
async def test_a_reply_to_an_ephemeral_message_is_private_too(telegram, bot, group, ana, linked):
    telegram.ephemeral.replies_name_message = linked
    group.bot_status = "administrator"
    address = {"ephemeral_message_parameters": {"receiver_user_id": ana.id}}
    await bot.send_message(group.id, "Panel", api_kwargs=address)
    [panel] = group.ephemeral
    reply = panel.reply(ana, "I'm a werewolf")
    [message] = heard(telegram)
    assert (message["message_id"], message["ephemeral_message_id"]) == (0, reply.ephemeral_id)
    assert ("reply_to_message" in message) == linked
    assert group.seen_by(ana) == [panel, reply]
    assert group.seen_by(telegram.user("Ben")) == []


async def test_a_big_group_tells_only_an_admin_who_asks_that_somebody_left(telegram, bot, group):
    group.leave(telegram.user("Ben"), quietly=True)
    await bot.get_updates(allowed_updates=Update.ALL_TYPES)
    group.leave(telegram.user("Cleo"), quietly=True)
    group.bot_status = "administrator"
    group.leave(telegram.user("Dev"), quietly=True)
    assert [each["from"]["first_name"] for each in heard(telegram, "chat_member")] == ["Dev"]
    assert heard(telegram) == []


async def test_a_private_chat_has_topics(telegram, bot, ana):
    telegram.private(ana).say(ana, "Hello", topic=7)
    [update] = await bot.get_updates()
    assert (update.message.is_topic_message, update.message.message_thread_id) == (True, 7)
    await bot.send_message(ana.id, "Inside", message_thread_id=7)
    await bot.send_message(ana.id, "Outside")
    assert [message.topic for message in telegram.private(ana).messages] == [7, 7, None]


async def test_a_restricted_bot_stays_restricted_as_it_goes_and_comes(telegram, bot, group, ana):
    group.restrict_bot()
    group.remove_bot()
    group.add_bot(ana)
    members = [each["new_chat_member"] for each in heard(telegram, "my_chat_member")]
    assert [each["status"] for each in members] == ["restricted"] * 3
    assert [each["is_member"] for each in members] == [True, False, True]
    assert await bot.send_message(group.id, "Hello")


async def test_with_topics_off_a_thread_is_gone_and_its_messages_stay(telegram, bot, ana):
    forum = telegram.group("Club", forum=True)
    forum.say(ana, "Hello", topic=70)
    lobby = await bot.send_message(forum.id, "Lobby", message_thread_id=70)
    forum.turn_topics_off()
    with pytest.raises(BadRequest, match="thread not found"):
        await bot.send_message(forum.id, "Night", message_thread_id=70)
    assert not (await lobby.edit_text("Still here")).is_topic_message
