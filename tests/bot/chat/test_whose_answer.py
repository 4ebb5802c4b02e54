"""An answer belongs to its own question, and an offer to its own player."""

import asyncio

from tests.world import settle, tap_each


async def test_a_late_answer_is_taken_for_no_other_question(running):
    party = await running.lobby(3)
    day, ana = await party.play_night(), party.people[0]
    panel = await party.panel(day, ana)
    assert "Which card" in await tap_each(panel, ana, "Seer", "Cy")
    await asyncio.sleep(61)
    await tap_each(panel, ana, "Werewolf")
    story = (await party.state()).standing_claims["p1"]
    assert (story.role, story.faces) == ("seer", ("werewolf",))


async def test_an_offered_story_is_its_players_alone(running):
    party = await running.lobby(3)
    await party.play_night()
    ana, ben, _ = party.people
    for person, words in (
        (ana, "I am the seer and the robber"),
        (ben, "I am the villager and the seer"),
    ):
        party.group.say(person, running.from_menu(f"/claim {words}"))
        await asyncio.sleep(3)
    await settle()
    for_ana, for_ben = (each for each in party.group.messages[-4:] if each.from_bot)
    assert "for Ana" in await for_ana.tap_data(ben, for_ana.buttons[0].data).answer()
    assert (await party.state()).standing_claims == {}
    await asyncio.sleep(1)
    await for_ben.tap_data(ben, for_ben.buttons[0].data).answer()
    assert list((await party.state()).standing_claims) == ["p2"]
