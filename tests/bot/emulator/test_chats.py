import pytest
from telegram.error import BadRequest, ChatMigrated, Forbidden


async def heard(bot):
    return [update.message.text for update in await bot.get_updates() if update.message]


async def test_privacy_mode_hands_over_only_what_is_meant_for_the_bot(telegram, bot, ana):
    telegram.privacy_mode = True
    group = telegram.group("Private", admins=[ana])
    addressed = f"/a@{telegram.username.upper()}"
    for text in ("/early", ".dot", "word", "/a@other_bot", addressed):
        group.say(ana, text)
    await bot.send_message(group.id, "hi")
    group.say(ana, "reply", reply_to=group.messages[-1])
    group.say(ana, "/plain")
    group.say(telegram.user("Other", is_bot=True), addressed)
    group.say(ana, "/late")
    group.promote_bot()
    group.say(ana, "anything")
    assert await heard(bot) == [addressed, "reply", "/plain", "anything"]
    assert not (await bot.get_me()).can_read_all_group_messages


async def test_a_change_of_privacy_mode_holds_once_the_bot_is_added_again(
    telegram, bot, group, ana
):
    telegram.privacy_mode = True
    group.say(ana, "before")
    group.add_bot(by=ana)
    group.say(ana, "after")
    said, status, service = await bot.get_updates()
    assert said.message.text == "before"
    assert status.my_chat_member.old_chat_member.status == "left"
    assert service.message.new_chat_members[0].id == bot.id


async def test_hidden_senders_come_as_stand_ins_and_edits_as_edits(bot, group, ana):
    group.say(ana, "a", anonymous=True)
    group.say(ana, "b", as_channel=True)
    group.edit_message(group.channel_post("c"), "/d")
    *posts, edit = await bot.get_updates()
    assert [post.message.from_user.id for post in posts] == [1087968824, 136817688, 777000]
    assert all(post.message.sender_chat for post in posts)
    assert edit.edited_message.entities[0].type == "bot_command"


async def test_a_private_chat_is_open_from_the_first_word_until_a_block(telegram, bot, ana):
    with pytest.raises(BadRequest, match="Chat not found"):
        await bot.send_message(42, "hi")
    with pytest.raises(Forbidden, match="can't initiate conversation"):
        await bot.send_message(ana.id, "hi")
    telegram.private(ana).say(ana, "/start")
    await bot.send_message(ana.id, "hi")
    telegram.private(ana).block()
    with pytest.raises(Forbidden, match="blocked by the user"):
        await bot.send_message(ana.id, "hi")


async def test_a_muted_removed_or_departed_bot_cannot_post(telegram, bot, group, ana):
    group.mute_bot()
    with pytest.raises(BadRequest, match="rights to send text messages"):
        await bot.send_message(group.id, "hi")
    group.unmute_bot()
    await bot.send_message(group.id, "hi")
    group.remove_bot(by=ana)
    with pytest.raises(Forbidden, match="kicked from the group chat"):
        await bot.send_message(group.id, "hi")
    other = telegram.group("Other", supergroup=True)
    await bot.leave_chat(other.id)
    with pytest.raises(Forbidden, match="not a member of the supergroup chat"):
        await bot.send_message(other.id, "hi")
    statuses = [update.my_chat_member.new_chat_member.status for update in await bot.get_updates()]
    assert statuses == ["restricted", "member", "kicked", "left"]
    assert telegram.rejected == []


async def test_only_an_open_topic_takes_messages(telegram, bot, ana):
    forum = telegram.group("Forum", forum=True)
    forum.say(ana, "general")
    forum.say(ana, "topic", topic=7)
    general, topic = (update.message for update in await bot.get_updates())
    assert (general.message_thread_id, topic.message_thread_id) == (None, 7)
    assert topic.is_topic_message
    assert topic.reply_to_message.forum_topic_created
    await bot.send_message(forum.id, "hi", message_thread_id=7)
    assert forum.messages[-1].topic == 7
    forum.close_topic(7)
    for thread, reason in ((1, "thread not found"), (8, "thread not found"), (7, "Topic_closed")):
        with pytest.raises(BadRequest, match=reason):
            await bot.send_message(forum.id, "hi", message_thread_id=thread)


async def test_a_reply_chain_has_a_thread_but_is_no_topic(telegram, bot, ana):
    group = telegram.group("Large", supergroup=True)
    first = group.say(ana, "a")
    group.say(ana, "b", reply_to=first)
    reply = (await bot.get_updates())[1].message
    assert (reply.message_thread_id, bool(reply.is_topic_message)) == (first.id, False)


async def test_an_upgrade_moves_sends_but_not_old_messages(bot, group, lobby):
    new = group.upgrade()
    leaving, arriving, joined = (u.message or u.my_chat_member for u in await bot.get_updates())
    assert (joined.chat.id, joined.old_chat_member.status) == (new.id, "left")
    assert (joined.new_chat_member.user.id, joined.new_chat_member.status) == (bot.id, "member")
    assert (leaving.chat.id, leaving.migrate_to_chat_id) == (group.id, new.id)
    assert (arriving.chat.id, arriving.migrate_from_chat_id) == (new.id, group.id)
    with pytest.raises(ChatMigrated) as moved:
        await bot.send_message(group.id, "hi")
    assert moved.value.new_chat_id == new.id
    await bot.edit_message_text("Moved", group.id, lobby.id)
    assert (lobby.text, new.messages) == ("Moved", [])


async def test_members_have_their_standing(telegram, bot):
    people = ana, ben, cy, _ = [telegram.user(name) for name in ("Ana", "Ben", "Cy", "Di")]
    group = telegram.group("Friends", admins=[ana, ben])
    group.say(cy, "hi")
    statuses = [(await bot.get_chat_member(group.id, user.id)).status for user in people]
    assert statuses == ["creator", "administrator", "member", "left"]
    admins = await bot.get_chat_administrators(group.id)
    assert [admin.user.id for admin in admins] == [ana.id, ben.id]


async def test_the_news_of_joining_may_come_before_that_of_the_upgrade(bot, group):
    group.upgrade(joins_first=True)
    assert [bool(each.my_chat_member) for each in await bot.get_updates()] == [True, False, False]


@pytest.mark.parametrize(("supergroup", "gap"), [(True, 11), (False, 3)])
async def test_a_supergroup_counts_hidden_talk_and_a_basic_group_the_bots_other_chats(
    telegram, bot, ana, supergroup, gap
):
    telegram.privacy_mode = True
    group = telegram.group("Friends", supergroup=supergroup)
    first = await bot.send_message(group.id, "board")
    group.talk(ana, 10)
    telegram.private(ana).talk(ana, 2)
    second = await bot.send_message(group.id, "board")
    assert (second.message_id - first.message_id, len(group.messages)) == (gap, 12)


async def test_a_reply_brings_the_bot_a_message_that_was_hidden_from_it(telegram, bot, ana):
    telegram.privacy_mode = True
    group = telegram.group("Friends")
    hidden = group.say(telegram.user("Ben"), "back soon")
    hidden.reply(ana, f"/wleave@{telegram.username}")
    (update,) = await bot.get_updates()
    replied = update.message.reply_to_message
    assert (replied.from_user.first_name, group.message(replied.message_id)) == ("Ben", hidden)


async def test_only_a_reply_stays_in_a_channels_comment_thread(telegram, bot, ana):
    group = telegram.group("Comments", supergroup=True)
    post = group.channel_post("News")
    comment = post.reply(ana, "/onww")
    await bot.send_message(group.id, "outside", message_thread_id=post.id)
    sent = await bot.send_message(group.id, "inside", reply_to_message_id=comment.id)
    assert [message.thread for message in group.messages] == [None, post, None, post]
    assert sent.message_thread_id == post.id
    assert (await bot.get_updates())[1].message.reply_to_message.is_automatic_forward


async def test_a_chat_may_forbid_media_or_refuse_everything(telegram, bot, group):
    group.allows_media = False
    await bot.send_message(group.id, "hi")
    with pytest.raises(BadRequest, match="rights to send documents"):
        await bot.send_document(group.id, b"log")
    group.promote_bot()
    await bot.send_document(group.id, b"log")
    group.refusal = "CHAT_RESTRICTED"
    with pytest.raises(BadRequest, match="Chat_restricted"):
        await bot.send_message(group.id, "hi")
    assert telegram.rejected == []


async def test_leaving_is_a_service_message_and_for_an_admin_a_change_too(telegram, bot, ana):
    telegram.privacy_mode = True
    group, ben = telegram.group("Friends", admins=[ana]), telegram.user("Ben")
    await bot.get_updates(allowed_updates=["message", "chat_member"])
    group.join(ben)
    group.leave(ben)
    assert (await bot.get_chat_member(group.id, ben.id)).status == "left"
    group.members.add(ben)
    group.promote_bot()
    group.leave(ben, removed_by=ana)
    joined, left, change, removed = await bot.get_updates()
    assert joined.message.new_chat_members[0] == left.message.left_chat_member
    assert (left.message.from_user.id, removed.message.from_user.id) == (ben.id, ana.id)
    assert change.chat_member.difference() == {"status": ("member", "left")}


async def test_dates_follow_the_clock_and_a_message_may_be_old(group, ana, clock):
    first = group.say(ana, "a")
    clock.now += 100
    assert group.say(ana, "b").date == first.date + 100
    assert group.say(ana, "c", age=3600).date == first.date - 3500
