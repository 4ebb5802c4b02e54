"""The Coach button."""


async def test_the_coach_answers_a_player_in_pop_ups_and_says_nothing_in_the_group(running):
    party = await running.lobby(4)
    result, ana = await party.play_vote(), party.people[0]
    shown = [await result.tap(ana, "Coach").answer(40)]
    while "Tap again" in shown[-1]:
        shown.append(await result.tap(ana, "Coach").answer(40))
    assert shown[0].startswith("🎓")
    assert "little to go on" in shown[0]
    assert "🔒" in "".join(shown[1:])
    assert "not in this game" in await result.tap(running.stranger, "Coach").answer()
    assert running.group.messages[-1].id == result.id


async def test_in_a_private_chat_the_coach_sends_one_message(running):
    party = await running.lobby(3)
    ana = party.people[0]
    chat = running.telegram.private(ana)
    await running.reply_to(ana, "/start", chat)
    await party.play_vote()
    result = await chat.wait_for(lambda m: "Proof of a fair deal" in m.text, timeout=40)
    await result.tap(ana, "Coach").answer(40)
    said = await chat.wait_for(lambda m: m.text.startswith("🎓"), after=result, timeout=40)
    assert "🔒" in said.text
