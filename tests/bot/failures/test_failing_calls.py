import asyncio

import pytest

from bot.emulator import Fault
from tests.bot.failures.watching import (
    accepted,
    address,
    calls,
    health_becomes,
    polls_pass,
    running_clock,
    time_given_back,
    until,
)
from tests.world import PATIENCE, settle

FAILURES = {
    "500": {"status": 500},
    "404": {"status": 404},
    "hang": {"kind": "hang", "seconds": 1},
    "lost reply": {"kind": "lost_reply"},
    "cut short": {"kind": "malformed"},
    "no result": {"kind": "malformed", "body": b"[]"},
    "wrong result": {"kind": "malformed", "body": b'{"ok": true, "result": [7]}'},
}


@pytest.mark.parametrize("failure", FAILURES.values(), ids=FAILURES)
async def test_every_call_may_fail_once_and_each_move_still_counts_once(world, failure):
    methods = ["getUpdates", "sendMessage", "editMessageText", "answerCallbackQuery"]
    if failure.get("status") != 404:  # From getMe, that is how Telegram refuses a malformed token.
        methods.append("getMe")
    faults = [world.telegram.inject(Fault(method=each, times=1, **failure)) for each in methods]
    await world.start()
    party = await world.lobby(1)
    await until(world, lambda: len(calls(world, "sendMessage")) == 2)
    party.lobby.tap(world.people[1], "Join")
    await world.group.wait_for(lambda message: world.people[1].name in message.text, PATIENCE)
    await until(world, lambda: all(fault.hits for fault in faults))
    assert len(await accepted(party, "join")) == 1


async def test_a_call_that_never_returns_is_made_again(world):
    methods = ("getUpdates", "sendMessage")
    hangs = [world.telegram.inject(Fault("hang", method=each, times=1)) for each in methods]
    await world.start()
    await world.lobby(1)
    assert [hang.hits for hang in hangs] == [1, 1]


async def test_both_copies_of_a_message_whose_reply_was_lost_work(running):
    world = running
    world.telegram.inject(Fault("lost_reply", method="sendMessage", times=1))
    party = await world.lobby(1)
    second = await party.wait_for("deal", after=party.lobby)
    assert await party.press(party.lobby, world.people[1], "join") == "You are in."
    assert await party.press(second, world.people[2], "join") == "You are in."


async def test_a_429_delays_only_its_own_chat_and_no_pop_up(running):
    world = running
    party = await world.lobby(1)
    methods = ("sendMessage", "editMessageText")
    limit = Fault(status=429, retry_after=3600, method=methods, chat=world.group)
    world.telegram.inject(limit)
    await party.press(party.lobby, world.people[1], "join")
    await until(world, lambda: limit.hits)
    assert await party.press(party.lobby, world.people[2], "join") == "You are in."
    await (await world.lobby(3, world.telegram.group("Others"))).deal()
    assert limit.hits == 1
    world.telegram.clear_faults()


async def test_a_phase_starts_its_clock_only_after_the_wait_that_a_429_asks_for(running):
    party = await running.lobby()
    running.telegram.inject(Fault(status=429, retry_after=1, method="sendMessage", times=1))
    await party.deal()
    clock = await running_clock(party)
    [deal] = await accepted(party, "deal")
    assert clock.ends_at >= deal.at + 1000 + clock.length


async def test_a_tap_made_in_time_counts_although_the_poll_hangs_past_the_deadline(world):
    await world.start(ONUW_NIGHT_SECONDS=2)
    party = await world.lobby()
    night = await party.deal()
    clock = await running_clock(party)
    stuck = world.telegram.inject(Fault("hang", method="getUpdates"))
    night.tap(party.people[0], "My card")  # Ends the poll that is under way.
    await until(world, lambda: stuck.hits)
    skip = night.tap(party.people[1], "Skip")
    await asyncio.sleep((clock.ends_at - world.clock.now()) / 1000 + 0.3)
    world.telegram.clear_faults()
    assert (await skip.answer(PATIENCE)).startswith("You pass")
    await party.wait_for("ready")


async def test_an_outage_of_telegram_shows_on_healthz_and_its_time_is_given_back(world, caplog):
    await world.start(ONUW_NIGHT_SECONDS=600, ONUW_LISTEN=(listen := address()))
    party = await world.lobby()
    night = await party.deal()
    before = await running_clock(party)
    world.telegram.inject(Fault(status=502))
    night.tap(party.people[0], "Skip")
    assert await health_becomes(listen, "telegram_down") == 503
    await asyncio.sleep(10)
    world.telegram.clear_faults()
    assert await time_given_back(party, before) >= 11_000
    assert caplog.text.count("Telegram gives no updates") == 1


async def test_a_game_needs_no_call_that_is_only_a_nicety(world):
    world.telegram.inject(Fault(method=("setMyCommands", "getWebhookInfo")))
    await world.start(ONUW_NIGHT_SECONDS=1)
    party = await world.lobby()
    await party.deal()
    await party.wait_for("ready")
    assert calls(world, "setMyCommands")


async def test_a_poll_that_returns_at_once_does_not_spin(world):
    world.telegram.updates.poll = lambda **_: asyncio.sleep(0, [])
    await world.start()
    await polls_pass(world, 6)
    polls = calls(world, "getUpdates")
    assert polls[5].at - polls[0].at > 0.3


async def test_clocks_run_although_telegram_holds_each_empty_poll_for_three_seconds(world):
    poll = world.telegram.updates.poll
    world.telegram.updates.poll = lambda offset, limit, timeout: poll(offset, limit, 3)
    await world.start(ONUW_NIGHT_SECONDS=4)
    party = await world.lobby()
    await party.deal()
    assert await party.wait_for("ready")


async def test_updates_are_heard_after_their_ids_start_again_lower(running):
    party = await running.lobby(2)
    await running.telegram.drained(PATIENCE)
    running.telegram.restart_update_ids(7)
    assert await party.press(party.lobby, running.people[2], "join") == "You are in."
    await running.telegram.drained(PATIENCE)
    assert len(await accepted(party, "join")) == 2


async def test_a_redelivered_update_of_any_kind_changes_nothing_even_after_a_restart(running):
    world, (ana, ben, *_) = running, running.people
    first = world.telegram.push({})
    world.group.add_bot(world.admin)
    await world.reply_to(ana, "/start", world.telegram.private(ana))
    await world.reply_to(ana, "/help")
    stopped = await world.lobby(1)
    await world.reply_to(world.admin, "/wstop")
    party = await world.lobby(2)
    await party.press(party.lobby, ben, "leave")
    await world.reply_to(ana, "/roleadd hunter")
    last = world.telegram.push({})
    await world.stop()
    versions = [(await world.stored(each.id)).version for each in (stopped, party)]
    said = {message.text for message in world.group.messages}

    for update_id in range(first, last):
        world.telegram.redeliver(update_id)
    count = len(calls(world, "answerCallbackQuery"))
    await world.start()
    await world.telegram.drained(PATIENCE)
    await settle()  # A tap that comes again is answered in the background.
    await world.stop()
    resumed = len(await accepted(party, "resume"))
    assert (await world.stored(stopped.id)).version == versions[0]
    assert (await world.stored(party.id)).version == versions[1] + resumed
    assert {message.text for message in world.group.messages} == said
    again = {call.params["text"] for call in calls(world, "answerCallbackQuery")[count:]}
    assert again == {"You are in.", f"{ben.name} is out."}
