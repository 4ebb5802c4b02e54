"""My panel in the group, and playing from the private chat alone."""

import asyncio

import pytest

from bot.emulator import Fault
from bot.playground.actors import buttons_for
from tests.world import offers, settle


async def night_of_a_robber(world, **settings):
    await world.start(ONUW_NIGHT_SECONDS=30, **settings)
    party = await world.lobby(3, cards=["robber", "werewolf", "villager"])
    return party, party.people[0], await party.deal()


def labels(message, verb):
    return {button.text for button in buttons_for(message, verb)}


def sent_to_the_group(world):
    sends = (call.params for call in world.telegram.calls if call.method == "sendMessage")
    return [params for params in sends if "ephemeral_message_parameters" in params]


@pytest.mark.parametrize("taps_name_chat", [True, False])
async def test_a_whole_game_is_played_on_the_panel(world, taps_name_chat):
    world.telegram.ephemeral.taps_name_chat = taps_name_chat
    party, ana, night = await night_of_a_robber(world)
    assert "Only you" in await night.tap(ana, "My panel").answer()
    (panel,) = world.group.ephemeral
    assert (panel.receiver, "You are the Robber" in panel.text) == (ana, True)
    assert labels(panel, "pick") == {"Ben", "Cy"}
    (send,) = sent_to_the_group(world)
    assert not any(word in str(send) for word in ("Robber", "Ben", "pick"))

    assert "Show" in await panel.tap(ana, "Ben").answer()
    await panel.tap(ana, "Show").answer()
    await settle()
    assert ("Werewolf" in panel.text, labels(panel, "pick")) == (True, set())

    day = await party.wait_for("ready")
    for label in ("Seer", "Cy", "Villager"):
        await settle()
        await panel.tap(ana, label).answer()
    await settle()
    assert "Ana: “I'm the Seer. I looked at Cy and saw a Villager.”" in day.text

    vote = await party.play_day(day)
    await settle()
    assert labels(panel, "vote") == {"Ben", "Cy"}
    await party.play_vote(vote)
    await settle()
    assert world.group.ephemeral == []


async def test_a_second_tap_brings_the_panel_down_even_if_the_first_has_vanished(world):
    _, ana, night = await night_of_a_robber(world)
    for vanishes in (False, True, False):
        await night.tap(ana, "My panel").answer()
        await settle()
        (panel,) = world.group.ephemeral
        assert "You are the Robber" in panel.text
        if vanishes:
            panel.vanish()


async def test_a_server_that_ignores_the_parameter_posts_nothing_secret(world):
    world.telegram.ephemeral.supported = False
    party, _, night = await night_of_a_robber(world)
    await settle()
    before = len(world.telegram.calls)
    taps = [night.tap(person, "My panel") for person in party.people]
    for tap, card in zip(taps, ("Robber", "Werewolf", "Villager"), strict=True):
        assert card in await tap.answer()
    await settle()
    calls = [call for call in world.telegram.calls[before:] if "chat_id" in call.params]
    assert [call.method for call in calls] == ["sendMessage", "deleteMessage"]
    assert not any(card in str(calls[0].params) for card in ("Robber", "Werewolf", "Villager"))
    assert (world.group.messages[-1], night.edits) == (night, 0)
    assert not (await party.wait_for("ready")).has_button("My panel")


async def test_after_a_429_the_button_gives_the_popup_and_the_next_phase_comes_without_it(world):
    party, ana, night = await night_of_a_robber(world)
    world.telegram.inject(Fault(method="sendMessage", status=429, retry_after=300, times=1))
    for _ in range(2):
        assert "You are the Robber" in await night.tap(ana, "My panel").answer()
    assert len(sent_to_the_group(world)) == 1
    assert not (await party.wait_for("ready")).has_button("My panel")


async def test_panels_neither_use_up_the_allowance_nor_delay_a_phase(world):
    world.telegram.pacing = True
    party, _, night = await night_of_a_robber(world, ONUW_SEND_RATE=30)
    await settle()
    dawn = (await party.state()).clock.ends_at
    taps = []
    while world.clock.now() < dawn - 1000:
        taps += (night.tap(person, "My panel") for person in party.people)
        await asyncio.sleep(0.9)
    await party.wait_for("ready")
    assert world.clock.now() - dawn < 100
    assert all([await tap.answer() for tap in taps])
    assert all(call.status != 429 for call in world.telegram.calls)


async def test_the_private_chat_names_its_own_buttons_and_gets_the_result(world):
    await world.start(ONUW_NIGHT_SECONDS=30)
    party = await world.lobby(3, cards=["troublemaker"])
    ana = party.people[0]
    private = world.telegram.private(ana)
    await world.reply_to(ana, "/start", private)
    await party.deal()
    night = await private.wait_for_button("Show")
    await night.tap(ana, "Ben").answer()
    assert "tap Show" in await night.tap(ana, "Cy").answer()

    day = await private.wait_for(offers("ready"), 40)
    await day.tap(ana, "Show").answer()
    assert "I'm the Seer" in (await world.reply_to(ana, "/claim I am the seer", private)).text
    await settle()
    assert "Ana: “I'm the Seer.”" in day.text

    await party.play_vote(await party.play_day(await party.wait_for("ready")))
    result = await private.wait_for_button("Replay")
    await settle()
    assert not result.has_button("Play again")
    assert [each for each in private.messages[2:] if each.buttons] == [result]


async def test_show_is_offered_only_while_it_may_have_more_to_show(running):
    party = await running.lobby(3, cards=["seer"])
    night, ana = await party.deal(), party.people[0]
    await night.tap(ana, "My panel").answer()
    await asyncio.sleep(1)
    [panel] = party.group.ephemeral_for(ana)
    assert panel.button("Show").style is None
    await panel.tap(ana, "Ben").answer()
    await settle()
    assert panel.button("Show").style == "primary"
    await party.play_night(night)
    await settle()
    assert not panel.has_button("Show")
