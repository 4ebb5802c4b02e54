import asyncio
import signal
import time

from bot.emulator import Fault
from bot.playground.actors import buttons_for
from tests.bot.failures.watching import (
    accepted,
    address,
    eventually,
    health_becomes,
    running_clock,
    switch_on,
    time_given_back,
    until,
)
from tests.evening import Evening
from tests.world import PATIENCE


async def kill(process):
    process.kill()
    await process.wait()


async def lobby_with_a_troublemaker(world):
    """Only a bot in this process takes a chosen deal, and the store hands it on."""
    await world.start()
    party = await world.lobby(5, cards=["troublemaker"])
    await world.stop()
    return party


async def test_a_game_goes_on_through_a_kill_in_each_phase(world):
    bot = await world.spawn(ONUW_NIGHT_SECONDS=600, ONUW_LOG_LEVEL="debug")

    async def crash():
        nonlocal bot
        await kill(bot)
        bot = await world.spawn()

    await switch_on(world, world.group, "early_dawn")
    party = await world.lobby()
    await crash()
    assert "already in" in await party.press(party.lobby, party.people[1], "join")
    await world.reply_to(party.people[0], "/wstop", buttons="new")
    first_seed = (await party.state()).lobby.seed

    await kill(bot)
    party = await lobby_with_a_troublemaker(world)
    bot = await world.spawn()
    night = await party.deal()
    troublemaker, *others = party.people
    first, second, *_ = others
    assert (await night.tap(troublemaker, first.name).answer(PATIENCE)).startswith("First")
    before, card = await running_clock(party), await party.secrets(night, first)
    await kill(bot)
    died = time.time()
    unheard = night.tap(troublemaker, second.name)
    await asyncio.sleep(0.5)
    down = time.time() - died
    bot = await world.spawn()
    assert f"You chose {first.name} and {second.name}" in await unheard.answer(PATIENCE)
    assert await party.secrets(night, first) == card
    assert await time_given_back(party, before) >= down * 1000
    for person in others:
        await party.press(night, person, "act")

    day = await party.wait_for("ready")
    await party.press(day, first, "extend")
    await crash()
    vote = await party.play_day(day)
    await vote.tap(first, second.name).answer(PATIENCE)
    await crash()
    for person in party.people:
        if person is not first:
            await vote.tap(person, first.name).answer(PATIENCE)
    await party.wait_for("again")

    state = await party.state()
    assert [len(await accepted(party, kind)) for kind in ("pick", "extend", "vote")] == [2, 1, 5]
    record = (await world.stored(party.id)).record
    one, other = record.alias_of(first.id), record.alias_of(second.id)
    assert state.outcome.final == state.dealt | {one: state.dealt[other], other: state.dealt[one]}
    assert (await world.cli("audit", party.id)).returncode == 0
    assert party.id in world.output
    token = world.telegram.token.partition(":")[2]
    for secret in (token, first_seed, state.lobby.seed, *state.dealt.values()):
        assert secret not in world.output.lower().replace(str(world.folder), "")


async def test_a_phase_outlasts_a_stop_that_is_longer_than_it(world):
    await world.start(ONUW_NIGHT_SECONDS=2)
    party = await world.lobby()
    night = await party.deal()
    await running_clock(party)
    await world.stop()
    await asyncio.sleep(2)
    skip = night.tap(party.people[0], "Skip")
    await world.start()
    await party.wait_for("ready")
    assert (await skip.answer(PATIENCE)).startswith("You pass")
    [timeout] = await accepted(party, "timeout")
    [began] = [each for each in await accepted(party, "start_clock") if each.period == "night1"]
    assert timeout.at - began.at >= 4000


async def test_a_second_process_on_one_file_is_refused_and_sigterm_finishes_the_first(world):
    bot = await world.spawn()
    party = await world.lobby(1)
    second = await world.cli("run")
    assert second.returncode == 2
    assert "Another process is using" in second.stderr.splitlines()[-1]

    slow = world.telegram.inject(Fault("hang", method="answerCallbackQuery", times=1, seconds=0.3))
    tap = party.lobby.tap(world.people[1], "Join")
    await until(world, lambda: slow.hits)
    bot.terminate()
    assert await bot.wait() == 0
    assert (tap.text, world.telegram.pending) == ("You are in.", 0)
    assert len(await accepted(party, "join")) == 1


async def test_a_standby_takes_over_from_a_paused_and_from_a_killed_process(world, redis_url):
    first_at, second_at = address(), address()
    first = await world.spawn(REDIS_URL=redis_url, ONUW_LISTEN=first_at)
    party = await world.lobby(1)
    second = await world.spawn(ONUW_LISTEN=second_at)
    assert await health_becomes(second_at, "standby") == 200
    join = buttons_for(party.lobby, "join")[0].data

    first.send_signal(signal.SIGSTOP)
    party.lobby.tap_data(world.people[1], join)
    await health_becomes(second_at, "ok")
    await eventually(lambda: accepted(party, "join"))
    first.send_signal(signal.SIGCONT)
    await health_becomes(first_at, "standby")
    await party.press(party.lobby, world.people[2], "join")

    await kill(second)
    await party.press(party.lobby, world.people[3], "join")
    await health_becomes(first_at, "ok")
    assert [each.player for each in await accepted(party, "join")] == ["p2", "p3", "p4"]
    assert (await world.stored(party.id)).refusals == 0


async def test_a_place_in_the_queue_outlasts_a_kill(world):
    bot = await world.spawn(ONUW_NIGHT_SECONDS=600)
    party = await world.lobby()
    night = await party.deal()
    assert "number 1" in await party.menu(night, world.stranger, "Next game")
    await kill(bot)
    await world.spawn()
    stopped = await world.reply_to(party.people[0], "/wstop", buttons="new")
    await party.press(stopped, party.people[0], "new")
    lobby = await party.wait_for("deal", after=stopped)
    assert all(words in lobby.text for words in ("Players: 4", "Stranger"))


async def test_an_evening_of_six_games_for_twenty_people_goes_on_through_a_kill(world):
    """Pacing would make it take minutes, so `chat/test_evening.py` is what checks for a 429."""
    bot = await world.spawn(ONUW_NIGHT_SECONDS=1, ONUW_VOTE_SECONDS=2)
    world.group.add_bot(world.admin)
    await world.group.wait_for_button("New game", PATIENCE)
    evening = Evening(world, hurry=True)

    async def crash(seats):
        bot.kill()
        assert await bot.wait() == -signal.SIGKILL
        await world.spawn()

    await evening.play_six(crash)
    await evening.check()
