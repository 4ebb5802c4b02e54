"""A story takes two taps, true or false."""

import asyncio

from tests.world import glance, settle, tap_each


async def dawn(world):
    await world.start(ONUW_NIGHT_SECONDS=10)
    party = await world.lobby(5, cards=["werewolf", "werewolf", "seer"])
    await tap_each(await party.deal(), party.people[2], "Ana")
    return party, await party.wait_for("ready")


async def claims(party):
    return (await party.state()).standing_claims


async def test_truth_only_shows_the_story_and_say_it_claims_it(world):
    party, day = await dawn(world)
    cy = party.people[2]
    await settle()
    before = len(world.telegram.calls)
    assert "I'm the Seer. I looked at Ana and saw a Werewolf." in await tap_each(day, cy, "Truth")
    assert [call for call in world.telegram.calls[before:] if "chat_id" in call.params] == []
    assert await claims(party) == {}
    await tap_each(day, cy, "Say it")
    assert "🔮 Cy: Seer. Ana is a Werewolf." in day.text.splitlines()
    assert "Say it" not in day.text


async def test_each_bluff_is_another_lie_and_the_last_one_shown_is_claimed(world):
    party, day = await dawn(world)
    ana = party.people[0]
    lies = [(await tap_each(day, ana, "Bluff")).splitlines()[0] for _ in range(3)]
    assert len(set(lies)) == 3
    assert not any("I'm a Werewolf" in lie for lie in lies)
    await tap_each(day, ana, "Say it")
    assert (await claims(party))["p1"].role.title() in lies[-1].split(".")[0]


async def test_say_it_asks_for_a_story_unless_one_was_shown_within_the_minute(world):
    party, day = await dawn(world)
    ana, _, cy, *_ = party.people
    await tap_each(day, cy, "Truth")
    assert "First tap Truth or Bluff" in await tap_each(day, ana, "Say it")
    await asyncio.sleep(60)
    assert "First tap Truth or Bluff" in await tap_each(day, cy, "Say it")
    assert await claims(party) == {}


async def test_a_confession_names_no_ally_and_takes_a_second_tap_that_is_no_bounce(world):
    party, day = await dawn(world)
    ana = party.people[0]
    truth = await tap_each(day, ana, "Truth")
    assert ("I'm a Werewolf" in truth, "Ben" in truth) == (True, False)
    for _ in range(2):
        assert "Careful" in await day.tap(ana, "Say it").answer()
    await glance()
    assert await claims(party) == {}
    await tap_each(day, ana, "Say it")
    assert (await claims(party))["p1"].role == "werewolf"


async def test_a_watcher_gets_no_story(world):
    _, day = await dawn(world)
    for label in ("Truth", "Bluff", "Say it"):
        assert "not in this game" in await tap_each(day, world.stranger, label)


async def test_a_slow_bluff_holds_up_nobody(world, monkeypatch):
    party, day = await dawn(world)

    async def never(*_):
        await asyncio.Event().wait()

    monkeypatch.setattr("bot.referee.stories.bluff", never)
    day.tap(party.people[0], "Bluff")
    await settle()
    assert "Seer" in await day.tap(party.people[2], "What I saw").answer(1)


async def test_a_reading_is_offered_to_each_of_two_players_and_is_theirs_alone(world):
    world.telegram.pacing = True
    await world.start(ONUW_SEND_RATE=30)
    party = await world.lobby(3)
    await party.play_night()
    ana, ben, cy = party.people
    since = world.group.say(ana, world.from_menu("/claim seer robber"))
    world.group.say(ben, world.from_menu("/claim troublemaker villager"))
    await asyncio.sleep(10)
    for_ana, for_ben = (m for m in world.group.messages if m.id > since.id and m.from_bot)
    assert (for_ana.text[:4], for_ben.text[:4]) == ("Ana:", "Ben:")
    for person in (ben, cy):
        assert "for Ana to tell" in await party.press(for_ana, person, "told")
    assert await claims(party) == {}
    await party.press(for_ana, ana, "told")
    assert list(await claims(party)) == ["p1"]
