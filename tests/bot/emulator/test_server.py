import aiohttp
import pytest
from telegram import BotCommandScopeAllGroupChats
from telegram.error import (
    BadRequest,
    InvalidToken,
    NetworkError,
    RetryAfter,
    TelegramError,
    TimedOut,
)

from bot.emulator import Fault


async def post(telegram, method, **body):
    url = f"{telegram.url}/bot{telegram.token}/{method}"
    async with aiohttp.ClientSession() as session, session.post(url, **body) as reply:
        return reply.status, await reply.json()


async def test_json_and_form_bodies_mean_the_same(telegram, group):
    params = {"chat_id": group.id, "text": "12"}
    await post(telegram, "sendMessage", json=params)
    await post(telegram, "SENDMESSAGE", data=params)
    assert [call.params for call in telegram.calls] == [params, params]
    assert [message.text for message in group.messages] == ["12", "12"]


@pytest.mark.parametrize(
    "fields",
    [
        {"text": "\ud83d"},
        {"text": None},
        {"chat_id": [1]},
        {"reply_markup": "{"},
        {"reply_markup": {"inline_keyboard": [[{"text": "a"}]]}},
        {"reply_markup": {"inline_keyboard": [[{"text": "a", "url": "x", "style": "red"}]]}},
        {"reply_parameters": {}, "parse_mode": "rich"},
    ],
)
async def test_a_garbled_call_is_rejected_even_when_not_recording(telegram, group, fields):
    telegram.record = False
    params = {"chat_id": group.id, "text": "a"} | fields
    status, body = await post(telegram, "sendMessage", json=params)
    assert (status, body["error_code"], body["ok"]) == (400, 400, False)
    assert (len(telegram.rejected), telegram.calls, group.messages) == (1, [], [])


async def test_an_unknown_method_and_a_revoked_token_are_refused(telegram, bot):
    status, body = await post(telegram, "sendPigeon")
    assert (status, body["description"]) == (404, "Not Found: method not found")
    telegram.token = "1:another"
    with pytest.raises(InvalidToken, match="Unauthorized"):
        await bot.get_me()


async def test_command_menus_are_checked_and_kept(telegram, bot):
    await bot.set_my_commands([("onww", "Neu")], BotCommandScopeAllGroupChats(), "de")
    for command, language in [(("Onww", "a"), ""), (("a", "a" * 257), ""), (("a", "a"), "pt-BR")]:
        with pytest.raises(BadRequest):
            await bot.set_my_commands([command], language_code=language)
    assert telegram.commands == {("all_group_chats", "de"): {"onww": "Neu"}}


async def test_sends_and_edits_share_twenty_a_minute_in_a_group(telegram, bot, group, lobby, clock):
    telegram.pacing = True
    for second in range(20):
        await bot.edit_message_text(str(second), group.id, lobby.id)
        clock.now += 1
    with pytest.raises(RetryAfter, match="40"):
        await bot.send_message(group.id, "hi")
    clock.now += 40
    await bot.send_message(group.id, "hi")
    assert [call.status for call in telegram.rejected] == [429]


@pytest.mark.parametrize(("chats", "burst"), [(1, 5), (40, 35)])
async def test_only_a_short_burst_passes(telegram, bot, clock, chats, burst):
    telegram.pacing = True
    groups = [telegram.group("Group") for _ in range(chats)]
    for number in range(burst):
        await bot.send_message(groups[number % chats].id, "hi")
    with pytest.raises(RetryAfter):
        await bot.send_message(groups[-1].id, "hi")
    clock.now += 1
    await bot.send_message(groups[-1].id, "hi")


@pytest.mark.parametrize(
    ("fault", "error", "posted"),
    [
        ({"status": 429, "retry_after": 7}, RetryAfter, 0),
        ({"status": 502}, NetworkError, 0),
        ({"kind": "hang"}, TimedOut, 0),
        ({"kind": "lost_reply"}, NetworkError, 1),
        ({"kind": "malformed"}, TelegramError, 1),
    ],
)
async def test_a_fault_strikes_only_its_calls(telegram, bot, group, fault, error, posted):
    telegram.inject(Fault(**fault, method="sendMessage", chat=group, times=1))
    await bot.get_chat_administrators(group.id)
    await bot.send_message(telegram.group("Other").id, "hi")
    with pytest.raises(error):
        await bot.send_message(group.id, "hi", read_timeout=0.3 if error is TimedOut else 5)
    await bot.send_message(group.id, "hi")
    assert (len(group.messages), telegram.rejected) == (posted + 1, [])


async def test_a_seed_repeats_its_faults(telegram):
    runs = []
    for _ in range(2):
        telegram.inject(Fault(probability=0.5, seed=3))
        runs.append([(await post(telegram, "getMe"))[0] for _ in range(12)])
        telegram.clear_faults()
    assert runs[0] == runs[1]
    assert set(runs[0]) == {200, 500}
