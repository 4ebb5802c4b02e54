"""The day's talk in a group: the computers' lines, and people's remarks."""

import asyncio

from bot.screens.lines import goes_without_saying
from tests.world import settle, tap_each


async def day_with_computers(world, computers=3):
    party = await world.lobby(2)
    await party.add_computers(computers)
    return party, await party.play_night()


def messages_of_talk(party):
    return [each for each in party.group.messages if each.text.startswith("🤖")]


def lines_by(party, name):
    talk = (each.text for each in party.group.messages if not each.buttons)
    return sum(text.count(f"🤖 {name}: ") for text in talk)


async def lines_spoken(party):
    state = await party.state()
    return sum(
        said.player in state.lobby.computers
        and not goes_without_saying(state.statements, number, state.lobby.computers)
        for number, said in enumerate(state.statements)
    )


async def remarks(party, player="p1"):
    statements = (await party.state()).statements
    return [(said.kind, said.target) for said in statements if said.player == player]


async def test_lines_are_merged_into_four_messages_a_minute(world):
    await world.start(ONUW_SEND_RATE=30, ONUW_NIGHT_SECONDS=20)
    party, _ = await day_with_computers(world, 7)
    for name in ("Bolt", "Chip", "Cog", "Dot", "Echo", "Flux") * 2:
        await asyncio.sleep(7)
        (await party.wait_for("ready")).reply(party.people[0], f"{name} is lying")
    await asyncio.sleep(61)
    sends = [call for call in world.telegram.calls if call.method == "sendMessage"]
    times = [call.at for call in sends if call.params["text"].startswith(("<b>🤖", "👉"))]
    assert len(times) > 4
    assert all(fifth - first > 60 for first, fifth in zip(times, times[4:], strict=False))
    assert len(await remarks(party)) == 12
    posted = sum(len(each.text.splitlines()) for each in messages_of_talk(party))
    assert posted == await lines_spoken(party)


async def test_an_answer_comes_within_seconds_when_the_minutes_messages_are_spent(world):
    await world.start(ONUW_SEND_RATE=30, ONUW_NIGHT_SECONDS=20)
    party, day = await day_with_computers(world, 7)
    for name in ("Bolt", "Chip", "Cog", "Dot", "Echo", "Flux"):
        before = lines_by(party, name)
        day.reply(party.people[0], f"{name} is lying")
        await asyncio.sleep(9)
        assert lines_by(party, name) > before
        day = await party.wait_for("ready")


async def test_two_people_who_speak_at_once_are_both_answered_within_seconds(world):
    await world.start(ONUW_SEND_RATE=30, ONUW_NIGHT_SECONDS=20)
    party, day = await day_with_computers(world)
    for person, name in zip(party.people, ("Bolt", "Cog"), strict=True):
        day.reply(person, f"{name} is lying")
    await asyncio.sleep(9)
    assert lines_by(party, "Bolt")
    assert lines_by(party, "Cog")


async def test_a_restart_in_mid_talk_repeats_no_line_and_loses_none(running):
    party, _ = await day_with_computers(running)
    await party.group.wait_for(lambda message: message.text.startswith("🤖"), timeout=40)
    await settle()
    before = len((await party.state()).statements)
    await running.stop()
    await running.start()
    await asyncio.sleep(90)
    statements = (await party.state()).statements
    assert len(statements) > before
    posted = sum(len(each.text.splitlines()) for each in messages_of_talk(party))
    assert posted == await lines_spoken(party)


async def test_lines_that_the_day_had_no_call_for_open_the_vote(world):
    await world.start(ONUW_SEND_RATE=30, ONUW_NIGHT_SECONDS=20)
    party, day = await day_with_computers(world)
    await party.group.wait_for(lambda message: message.text.startswith("🤖"), timeout=40)
    await party.menu(day, party.people[0], "Name my vote", "Ben")
    party.group.say(party.people[0], "/wvote")
    assert "Ana means to vote for Ben." in (await party.wait_for("vote")).text


async def test_each_remark_is_under_more(running):
    party = await running.lobby(3)
    day, (ana, ben, _) = await party.play_night(), party.people
    for button in ("Ask", "Accuse", "Vouch", "Name my vote"):
        await party.menu(day, ana, button, "Ben")
    assert await party.menu(day, ben, "Deny") == "🙅 Ben denies what Ana says."
    assert await remarks(party) == [(kind, "p2") for kind in ("ask", "accuse", "vouch", "intend")]
    await settle()
    assert any("Ana vouches for Ben." in each.text for each in party.group.messages)


async def test_a_panel_offers_the_other_players_for_a_remark(running):
    party = await running.lobby(3)
    day, ana = await party.play_night(), party.people[0]
    panel = await party.panel(day, ana)
    await tap_each(panel, ana, "More", "Accuse")
    assert not panel.has_button("Ana")
    await panel.tap(ana, "Ben").answer()
    assert await remarks(party) == [("accuse", "p2")]


async def test_you_in_a_reply_is_the_computer_whose_line_it_is(running):
    party, _ = await day_with_computers(running)
    line = await party.group.wait_for(lambda message: message.text.startswith("🤖"), timeout=40)
    speaker = (await party.state()).statements[0].player
    line.reply(party.people[0], "You're lying!")
    await settle()
    assert await remarks(party) == [("accuse", speaker)]


async def test_a_computer_votes_for_one_who_has_left_and_does_not_speak_for_them(running):
    party, day = await day_with_computers(running)
    ana, ben = party.people
    party.group.say(ben, "/away")
    await settle()
    await party.press(day, ana, "ready")
    await party.wait_for("vote")
    await settle()
    assert "p2" in (await party.state()).votes
    assert await remarks(party, "p2") == []


async def test_a_question_about_what_was_meant_loses_its_buttons_with_the_day(running):
    party = await running.lobby(3)
    day = await party.play_night()
    question = await running.reply_to(party.people[0], "/claim seer robber", buttons="told")
    await party.press(day, party.people[1], "ready")
    await settle()
    assert question.buttons
    await party.play_day(day)
    await settle()
    assert not question.buttons
