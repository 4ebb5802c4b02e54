import asyncio

import pytest
from telegram.error import BadRequest, EndPointNotFound, RetryAfter

VOTE = {"inline_keyboard": [[{"text": "Vote", "callback_data": "v", "style": "danger"}]]}


@pytest.fixture
def ben(telegram, group):
    group.members.add(ben := telegram.user("Ben"))
    return ben


@pytest.fixture
def send(bot, group):
    def send(receiver, tap=None, text="Panel", **options):
        address = {"receiver_user_id": receiver.id, "callback_query_id": tap and tap.id} | options
        extra = {"ephemeral_message_parameters": address, "reply_markup": VOTE}
        return bot.send_message(group.id, text, api_kwargs=extra)

    return send


@pytest.fixture
def change(bot, group):
    def change(method, receiver, ephemeral_id=1, **fields):
        address = {"receiver_user_id": receiver.id, "ephemeral_message_id": ephemeral_id}
        return bot.do_api_request(method, {"chat_id": group.id} | address | fields)

    return change


async def test_only_its_receiver_sees_it(send, group, lobby, ana, ben):
    sent = await send(ana, lobby.tap(ana, "Join"))
    later = group.say(ben, "hi")
    (panel,) = group.ephemeral_for(ana)
    assert (sent.message_id, sent.api_kwargs["ephemeral_message_id"]) == (0, 1)
    assert sent.api_kwargs["receiver_user"]["id"] == ana.id
    assert group.seen_by(ana) == [lobby, panel, later]
    assert group.seen_by(ben) == group.messages == [lobby, later]
    assert (later.id, panel.button("Vote").style) == (lobby.id + 1, "danger")
    with pytest.raises(LookupError, match="Ben cannot see"):
        panel.tap(ben, "Vote")


async def test_it_follows_its_receivers_tap_within_15_seconds(bot, send, lobby, ana, ben, clock):
    tap = lobby.tap(ana, "Join")
    with pytest.raises(BadRequest, match="needs the id"):
        await send(ana)
    with pytest.raises(BadRequest, match="not this receiver's"):
        await send(ben, tap)
    await send(ana, tap)
    assert not tap.answered
    await bot.answer_callback_query(tap.id)
    clock.now += 15
    await send(ana, tap)
    clock.now += 1
    with pytest.raises(BadRequest, match="too old"):
        await send(ana, tap)


async def test_an_admin_sends_one_to_any_member_at_any_time(telegram, send, group, ben):
    group.promote_bot()
    await send(ben)
    with pytest.raises(BadRequest, match="not_participant"):
        await send(telegram.user("Stranger"))
    assert [message.receiver for message in group.ephemeral] == [ben]


async def test_it_may_stand_in_for_the_message_that_was_tapped(send, group, lobby, ana, ben):
    await send(ana, lobby.tap(ana, "Join"), replace_callback_query_message=True)
    (panel,) = group.seen_by(ana)
    assert (panel.text, group.seen_by(ben)) == ("Panel", [lobby])
    with pytest.raises(BadRequest, match="only an ordinary message"):
        await send(ana, panel.tap(ana, "Vote"), replace_callback_query_message=True)
    panel.vanish()
    assert group.seen_by(ana) == [lobby]


async def test_it_is_edited_and_deleted_by_its_own_methods(send, change, group, lobby, ana, ben):
    await send(ana, lobby.tap(ana, "Join"))
    panel, done = await asyncio.gather(
        group.wait_for(lambda message: len(message.text) == 1024, receiver=ana),
        change("editEphemeralMessageText", ana, text="🐺" * 1024),
    )
    assert (done, panel.keyboard) == (True, [])
    with pytest.raises(BadRequest, match="too_long"):
        await change("editEphemeralMessageText", ana, text="a" * 1025)
    with pytest.raises(BadRequest, match="not found"):
        await change("editEphemeralMessageText", ben, text="a")
    assert await change("editEphemeralMessageReplyMarkup", ana, reply_markup=VOTE) is True
    assert await group.wait_for_button("Vote", receiver=ana) is panel
    assert await change("deleteEphemeralMessage", ana) is True
    assert group.seen_by(ana) == [lobby]


async def test_the_id_of_one_that_vanished_is_used_again(send, change, group, lobby, ana, ben):
    await send(ana, lobby.tap(ana, "Join"))
    await send(ben, lobby.tap(ben, "Join"))
    group.ephemeral[0].vanish()
    with pytest.raises(BadRequest, match="not found"):
        await change("editEphemeralMessageText", ana, text="a")
    await send(ana, lobby.tap(ana, "Join"))
    assert [(each.receiver, each.ephemeral_id) for each in group.ephemeral] == [(ben, 2), (ana, 1)]


async def test_a_tap_on_one_has_no_message_id_and_may_lack_the_chat(
    telegram, send, group, lobby, ana
):
    await send(ana, lobby.tap(ana, "Join"))
    group.ephemeral[0].tap(ana, "Vote")
    telegram.ephemeral.taps_name_chat = False
    group.ephemeral[0].tap(ana, "Vote")
    _, whole, bare = (each.update["callback_query"]["message"] for each in telegram.updates.pending)
    assert (whole["message_id"], whole["ephemeral_message_id"]) == (0, 1)
    assert whole.pop("chat")["id"] == group.id
    assert bare == whole


async def test_a_send_or_an_edit_may_succeed_unseen(telegram, send, change, group, lobby, ana):
    await send(ana, lobby.tap(ana, "Join"))
    telegram.ephemeral.delivered = False
    await send(ana, lobby.tap(ana, "Join"), text="Lost")
    assert await change("editEphemeralMessageText", ana, text="Lost") is True
    assert await change("deleteEphemeralMessage", ana, 2) is True
    assert [message.text for message in group.seen_by(ana)] == ["Lobby", "Panel"]


async def test_they_count_towards_the_allowance_unless_told_not_to(telegram, send, lobby, ana):
    telegram.pacing = True
    tap = lobby.tap(ana, "Join")
    for _ in range(5):
        await send(ana, tap)
    with pytest.raises(RetryAfter):
        await send(ana, tap)
    telegram.ephemeral.paced = False
    await send(ana, tap)


async def test_an_older_server_posts_it_to_everyone(telegram, send, change, group, lobby, ana, ben):
    telegram.ephemeral.supported = False
    sent = await send(ana, lobby.tap(ana, "Join"))
    assert (sent.message_id, group.seen_by(ben)[-1].text) == (lobby.id + 1, "Panel")
    assert "ephemeral_message_id" not in sent.api_kwargs
    for method in ("editEphemeralMessageText", "editEphemeralMessageReplyMarkup"):
        with pytest.raises(EndPointNotFound):
            await change(method, ana, text="a")
    with pytest.raises(EndPointNotFound):
        await change("deleteEphemeralMessage", ana)
    assert telegram.rejected == []
