import asyncio
from io import BytesIO

import pytest
from PIL import Image
from telegram import InlineKeyboardButton, InlineKeyboardMarkup, ReplyParameters
from telegram.error import BadRequest


def keyboard(*rows, data="d"):
    return InlineKeyboardMarkup(
        [[InlineKeyboardButton(label, callback_data=data) for label in row] for row in rows]
    )


def png(width, height):
    content = BytesIO()
    Image.new("1", (width, height)).save(content, "PNG")
    return content.getvalue()


async def test_a_message_at_every_limit_is_accepted(bot, group):
    markup = keyboard(*["abcdefgh"] * 12, "abcd", [""], data="é" * 32)
    await bot.send_message(group.id, f"<b>{'🐺' * 4096}</b>", "HTML", reply_markup=markup)
    assert (len(group.messages[0].text), len(group.messages[0].buttons)) == (4096, 100)


@pytest.mark.parametrize(
    ("text", "markup", "reason"),
    [
        ("<b> </b>", None, "message text is empty"),
        ("a" * 4097, None, "message is too long"),
        ("a", keyboard("a", data="é" * 32 + "x"), "BUTTON_DATA_INVALID"),
        ("a", keyboard("abcdefghi"), "reply markup is too long"),
        ("a", keyboard(*["a"] * 101), "reply markup is too long"),
    ],
    ids=["empty", "long", "data", "row", "buttons"],
)
async def test_a_message_past_a_limit_is_rejected(telegram, bot, group, text, markup, reason):
    with pytest.raises(BadRequest):
        await bot.send_message(group.id, text, "HTML", reply_markup=markup)
    assert [call.description for call in telegram.rejected] == [f"Bad Request: {reason}"]


async def test_an_edit_applies_in_place_and_drops_a_keyboard_left_out(bot, group, lobby):
    await bot.edit_message_reply_markup(group.id, lobby.id, reply_markup=keyboard(["Deal"]))
    assert (lobby.text, lobby.button("Deal").data) == ("Lobby", "d")
    await bot.edit_message_text("Dealt", group.id, lobby.id)
    assert (group.messages, lobby.text, lobby.keyboard, lobby.edits) == ([lobby], "Dealt", [], 2)
    with pytest.raises(BadRequest, match="Message_too_long"):
        await bot.edit_message_text("a" * 4097, group.id, lobby.id)


async def test_unchanged_and_deleted_messages_fail_without_blame(telegram, bot, group, lobby):
    await bot.edit_message_text("<b>Lobby</b>", group.id, lobby.id, parse_mode="HTML")
    with pytest.raises(BadRequest, match="is not modified"):
        await bot.edit_message_text("<strong>Lobby</strong> ", group.id, lobby.id, None, "HTML")
    await bot.delete_message(group.id, lobby.id)
    with pytest.raises(BadRequest, match="to edit not found"):
        await bot.edit_message_text("new", group.id, lobby.id)
    assert group.messages == telegram.rejected == []


async def test_a_reply_to_a_deleted_message_needs_leave_to_go_without_it(bot, group, ana):
    said = group.say(ana, "hello")
    sent = await bot.send_message(group.id, "hi", reply_parameters=ReplyParameters(said.id))
    assert sent.reply_to_message.text == "hello"
    group.delete(said)
    with pytest.raises(BadRequest, match="to be replied not found"):
        await bot.send_message(group.id, "hi", reply_parameters=ReplyParameters(said.id))
    lenient = ReplyParameters(said.id, allow_sending_without_reply=True)
    assert not (await bot.send_message(group.id, "hi", reply_parameters=lenient)).reply_to_message


async def test_a_message_can_be_deleted_for_48_hours(bot, group, lobby, clock):
    clock.now += 1
    newer = await bot.send_message(group.id, "hi")
    clock.now += 48 * 3600 - 1
    await bot.delete_message(group.id, newer.message_id)
    with pytest.raises(BadRequest, match="can't be deleted"):
        await bot.delete_message(group.id, lobby.id)
    assert group.messages == [lobby]


async def test_a_photo_has_a_caption_to_edit_and_no_text(bot, group, lobby):
    sent = await bot.send_photo(group.id, png(9, 9), "<b>Dawn</b>", parse_mode="HTML")
    assert sent.caption_html == "<b>Dawn</b>"
    assert (await sent.edit_caption("Dusk")).caption == group.messages[-1].text == "Dusk"
    with pytest.raises(BadRequest, match="no text"):
        await sent.edit_text("Dusk")
    with pytest.raises(BadRequest, match="no caption"):
        await bot.edit_message_caption(group.id, lobby.id, caption="Dusk")


async def test_files_arrive_whole(bot, group):
    photo = await bot.send_photo(group.id, png(40, 30), caption="é" * 1024)
    await bot.send_document(group.id, b"<html>", filename="replay.html")
    picture, page = (message.file for message in group.messages)
    assert (photo.photo[0].width, picture.kind, picture.content) == (40, "photo", png(40, 30))
    assert (page.kind, page.name, page.content) == ("document", "replay.html", b"<html>")


@pytest.mark.parametrize(
    ("content", "caption", "reason"),
    [
        (png(9, 9), "a" * 1025, "caption is too long"),
        (png(210, 10), "", "invalid_dimensions"),
        (png(9000, 1001), "", "invalid_dimensions"),
        (b"no picture", "", "process_failed"),
    ],
    ids=["caption", "thin", "large", "garbled"],
)
async def test_a_bad_photo_is_rejected(bot, group, content, caption, reason):
    with pytest.raises(BadRequest, match=reason):
        await bot.send_photo(group.id, content, caption=caption)


async def test_a_tap_carries_the_whole_message_and_is_answered_once(telegram, bot, lobby, ana):
    tap = lobby.tap(ana, "Join")
    (update,) = await bot.get_updates()
    query = update.callback_query
    assert (update.update_id, query.data, query.from_user.id) == (tap.update_id, "j", ana.id)
    assert query.message.text_html == "<b>Lobby</b>"
    assert query.message.reply_markup.inline_keyboard[0][0].callback_data == "j"
    answer, _ = await asyncio.gather(tap.answer(), query.answer("<in>", show_alert=True))
    assert (answer, tap.alert) == ("<in>", True)
    with pytest.raises(BadRequest, match="too old"):
        await query.answer("again")
    assert telegram.rejected == []


async def test_a_long_late_or_unknown_answer_is_refused(bot, lobby, ana, clock):
    tap = lobby.tap(ana, "Join")
    with pytest.raises(BadRequest, match="Message_too_long"):
        await bot.answer_callback_query(tap.id, "🐺" * 100 + "a")
    clock.now += 16
    for query_id in (tap.id, "1"):
        with pytest.raises(BadRequest, match="too old"):
            await bot.answer_callback_query(query_id)
    assert not tap.answered


async def test_a_tap_may_come_without_a_usable_message(bot, lobby, ana):
    lobby.tap_data(ana, "x", inaccessible=True)
    lobby.tap_data(ana, "y", without_message=True)
    old, bare = (update.callback_query for update in await bot.get_updates())
    assert (old.message.is_accessible, old.message.message_id) == (False, lobby.id)
    assert bare.message is None


async def test_a_button_is_found_by_its_words(bot, group):
    labels = ["Ana 2", "🐺 Ana", "ℹ️ Roles", "Center 1", "Center 2", "⏱ +1 min", "Ready · 2/3"]
    await bot.send_message(group.id, "a", reply_markup=keyboard(labels))
    (message,) = group.messages
    wanted = ["Ana 2", "Ana", "Roles", "Center 1", "Center 2", "+1 min", "Ready"]
    assert [message.button(label).text for label in wanted] == labels
    for unclear in ("Center", "Read"):
        with pytest.raises(LookupError, match="Center 2"):
            message.button(unclear)


async def test_waiting_finds_present_and_future_messages(telegram, bot, group, lobby):
    changed = []
    telegram.subscribe(changed.append)
    assert await group.wait_for_button("Join") is lobby
    edited, _ = await asyncio.gather(
        group.wait_for(lambda message: message.text == "Full"),
        bot.edit_message_text("Full", group.id, lobby.id),
    )
    assert [edited] == changed == [lobby]
    with pytest.raises(TimeoutError, match="Full"):
        await group.wait_for(lambda message: True, timeout=0.01, after=lobby)
