import asyncio
from itertools import pairwise

import pytest
from aiohttp import web
from aiohttp.test_utils import RawTestServer
from telegram.error import BadRequest, Conflict, RetryAfter


async def ids(bot, offset=None, **options):
    return [update.update_id for update in await bot.get_updates(offset, **options)]


async def waiting_poll(telegram, bot):
    """The poll shows that it has arrived by the filter that it brings."""
    poll = asyncio.create_task(ids(bot, timeout=20, allowed_updates=["message"]))
    await telegram.until(lambda: telegram.updates.allowed)
    return poll


async def test_an_update_repeats_until_a_near_offset_confirms_it(telegram, bot, group, ana):
    first, second = (group.say(ana, text).update_id for text in "ab")
    assert await ids(bot, limit=1) == [first]
    assert await ids(bot, second + 1000) == [first, second]
    assert await ids(bot, second) == [second]
    with pytest.raises(TimeoutError, match="1 updates unconfirmed"):
        await telegram.drained(timeout=0.01)
    assert await ids(bot, second + 1) == []
    await telegram.drained()


async def test_a_redelivered_update_gets_past_the_offset_once(telegram, bot, group, ana):
    first, second = (group.say(ana, text).update_id for text in "ab")
    telegram.redeliver(first)
    assert await ids(bot) == [first, second]
    assert await ids(bot, second + 1) == [first]
    assert await ids(bot, second + 1) == []


async def test_ids_may_restart_below_the_offset(telegram, bot, group, ana):
    offset = group.say(ana, "a").update_id + 1
    telegram.restart_update_ids(5)
    group.say(ana, "b")
    assert await ids(bot, offset) == await ids(bot, offset) == [5]
    assert await ids(bot, 6) == []


async def test_taps_leave_the_queue_sooner_than_messages(bot, group, lobby, ana, clock):
    lobby.tap(ana, "Join")
    said = group.say(ana, "a")
    clock.now += 151
    assert await ids(bot) == [said.update_id]
    clock.now += 24 * 3600
    assert await ids(bot) == []


async def test_a_poll_wakes_for_allowed_updates_which_are_remembered(
    telegram, bot, group, lobby, ana
):
    poll = await waiting_poll(telegram, bot)
    lobby.tap(ana, "Join")
    said = group.say(ana, "a")
    assert await poll == await ids(bot) == [said.update_id]
    lobby.tap(ana, "Join")
    assert await ids(bot) == [said.update_id]


async def test_the_older_of_two_polls_fails(telegram, bot):
    older = await waiting_poll(telegram, bot)
    assert await ids(bot) == []
    with pytest.raises(Conflict, match="terminated by other getUpdates"):
        await older


async def test_a_webhook_ends_polling_and_is_retried_until_200(
    telegram, bot, group, ana, virtual_time
):
    posts, statuses = [], [500, 204, 200, 200]

    async def receive(request):
        secret = request.headers["X-Telegram-Bot-Api-Secret-Token"]
        posts.append((secret, (await request.json())["message"]["text"]))
        return web.Response(status=statuses.pop(0) if statuses else 503)

    async with RawTestServer(receive, host="127.0.0.1") as hook:
        poll = await waiting_poll(telegram, bot)
        await bot.set_webhook(str(hook.make_url("/")), secret_token="s")
        with pytest.raises(Conflict, match="terminated by setWebhook"):
            await poll
        with pytest.raises(Conflict, match="webhook is active"):
            await ids(bot)
        group.say(ana, "a")
        group.say(ana, "b")
        await telegram.drained()
        assert posts == [("s", "a")] * 3 + [("s", "b")]
        refused = group.say(ana, "c")
        await telegram.until(lambda: ("s", "c") in posts)
        info = await bot.get_webhook_info()
        assert info.pending_update_count == 1
        assert "Wrong response" in info.last_error_message
        await bot.delete_webhook()
        assert await ids(bot) == [refused.update_id]


async def test_a_failing_webhook_is_tried_ever_more_slowly(telegram, bot, group, ana, virtual_time):
    replies = [web.Response(status=503) for _ in range(8)]
    replies += [web.Response(status=503, headers={"Retry-After": "1"}), web.Response()]
    times = []

    async def receive(request):
        times.append(asyncio.get_running_loop().time())
        return replies.pop(0)

    async with RawTestServer(receive, host="127.0.0.1") as hook:
        await bot.set_webhook(str(hook.make_url("/")))
        group.say(ana, "a")
        await asyncio.sleep(400)
    pauses = [round(later - earlier) for earlier, later in pairwise(times)]
    assert (pauses[:6], pauses[8:]) == ([0, 2, 4, 8, 16, 32], [1])
    assert all(60 <= pause <= 120 for pause in pauses[6:8])


async def test_the_same_webhook_set_again_resets_nothing(telegram, bot, clock):
    await bot.set_webhook(telegram.url)
    first = telegram.webhook
    clock.now += 1
    await bot.set_webhook(telegram.url)
    assert telegram.webhook is first
    clock.now += 1
    await bot.set_webhook(telegram.url, secret_token="new")
    assert telegram.webhook is not first


@pytest.mark.parametrize(
    ("url", "secret", "reason"),
    [
        ("no address", "", "Invalid webhook url"),
        ("http://bot.invalid", "", "https url must be provided"),
        ("https://bot.invalid:8080", "", "only on ports 80, 88, 443 or 8443"),
        ("https://bot.invalid:8443", "", "loopback"),
        ("{emulator}", "two words", "unallowed characters"),
    ],
)
async def test_a_bad_webhook_is_rejected_and_a_hasty_second_try_too(
    telegram, bot, url, secret, reason
):
    with pytest.raises(BadRequest, match=reason):
        await bot.set_webhook(url.format(emulator=telegram.url), secret_token=secret)
    with pytest.raises(RetryAfter):
        await bot.set_webhook(telegram.url)
    assert telegram.webhook is None
