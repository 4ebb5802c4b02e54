"""One person plays at once, in their private chat."""

import asyncio
from unittest.mock import patch

import pytest

from eventstore.stores.opening import open_store
from eventstore.stores.port import RecordKind
from tests.alone import Alone
from tests.world import glance, settle


@pytest.fixture
async def alone(world):
    return Alone(await world.start(ONUW_NIGHT_SECONDS=45))


async def test_play_now_deals_and_teaches_and_then_offers_more(world, alone):
    welcome = alone.since = await world.reply_to(alone.person, "/start", alone.group)
    await welcome.tap(alone.person, "Play now").answer()
    night = await alone.dealt()
    assert "🎓" in night.text
    assert "You are" in night.text
    assert len((await alone.state()).lobby.computers) == 4

    began = world.clock.now()
    await asyncio.sleep(135)
    await (await alone.wait_for("vote")).tap(alone.person, "Bolt").answer()
    result = await alone.wait_for("again")
    assert world.clock.now() - began < 180_000

    await result.tap(alone.person, "Another deck").answer()
    alone.since = await alone.wait_for("alone", after=result)
    for label in ("Basic", "Daybreak", "Deal"):
        await glance()
        await alone.since.tap(alone.person, label).answer()
    night = await alone.dealt()
    assert "🎓" not in night.text
    assert "mystic_wolf" in (await alone.state()).deck


async def test_a_player_with_nothing_to_do_sets_the_length_of_the_night(alone):
    night = await alone.begin("villager")
    await asyncio.sleep(20)
    await night.tap(alone.person, "Skip").answer()
    await asyncio.sleep(2.9)
    assert (await alone.state()).phase == "night"
    await asyncio.sleep(1.2)
    assert (await alone.state()).phase == "day"


async def test_one_person_in_a_group_does_not_wait_out_the_night(world, alone):
    party = await world.lobby(1)
    await party.press(party.lobby, alone.person, "fill")
    began = world.clock.now()
    await party.play_night()
    assert world.clock.now() - began < 5000


async def test_a_look_is_shown_at_once_and_in_the_message_itself(alone):
    night = await alone.begin("seer", ["werewolf"])
    assert "You saw a Werewolf" in await night.tap(alone.person, "Bolt").answer()
    await settle()
    assert "a Werewolf in 🤖 Bolt's hand" in night.text


async def test_all_that_is_typed_by_day_is_table_talk(alone):
    await alone.day()
    assert "Ana: Villager." in "".join(await alone.say("just a villager. Chip is lying"))
    assert await alone.say("bolt is a wolf") == []
    assert await alone.say("nice weather") == []
    await asyncio.sleep(5)
    last_speaker = (await alone.state()).statements[-1].player
    await alone.say("you're lying")
    told = [("claim", None), ("accuse", "p3"), ("accuse", "p2"), ("accuse", last_speaker)]
    assert await alone.own_statements() == told


async def test_a_second_game_waits_for_the_first_which_can_be_stopped(alone):
    await alone.begin()
    assert any("Finish this game first" in text for text in await alone.say("/onww"))
    assert "stopped" in (await alone.say("/wstop"))[0]
    first = alone.id
    await alone.begin()
    assert alone.id != first


async def test_blocking_the_bot_ends_the_game(alone):
    await alone.begin()
    alone.group.block()
    await asyncio.sleep(1)
    assert (await alone.state()).stop_cause == "unreachable"


async def test_it_replays_and_audits_and_is_erased_with_its_player(world, alone):
    alone = Alone(world, world.telegram.user("Zelda"))
    await alone.day()
    await alone.say("I trust Dot")
    await alone.finish()
    await alone.say("/replay")
    store = open_store(None, world.config.data_dir)
    assert [key async for key, _ in store.scan(RecordKind.GROUP_SCORES)] == []

    assert "erased" in await world.forget(alone.person, alone.group)
    await asyncio.sleep(1)
    kept = [key + value.decode() for kind in RecordKind async for key, value in store.scan(kind)]
    await store.close()
    assert [each for each in kept if str(alone.person.id) in each or "Zelda" in each] == []
    assert (await world.cli("audit", alone.id)).returncode == 0
    assert "Forgotten 1 vouches for 🤖 Dot." in (await world.cli("replay", alone.id)).stdout


async def test_erasure_does_not_wait_for_a_result_that_cannot_be_sent(world, alone):
    await alone.begin()
    with patch("bot.delivery.presenter.Presenter._queue"):
        await alone.say("/wstop")
        await world.forget(alone.person)
    await asyncio.sleep(1)
    assert [(game["chat_id"], game["phase"]) for game in await world.games()] == [(0, "stopped")]
    assert (await alone.begin()).has_button("My card")


async def test_a_crash_between_the_opening_and_the_deal_still_deals_that_game(world, alone):
    async def never(*_, **__):
        await asyncio.Event().wait()

    with patch("eventstore.service.lobbies.Lobbies.deal", never):
        alone.since = alone.group.say(alone.person, "/onww")
        await asyncio.sleep(0.1)
        await world.crash()
    [opened] = await world.games()
    assert opened["phase"] == "lobby"
    await world.start()
    assert "🎓" in (await alone.dealt()).text
    assert [game["id"] for game in await world.games()] == [opened["id"]] == [alone.id]


async def test_a_sleeper_who_plays_alone_is_told_one_thing_to_tap(alone):
    night = await alone.begin("villager")
    assert night.text.count("tap Skip") == 1
    assert "look busy" not in night.text


async def test_no_line_of_the_results_prose_can_end_in_a_computers_mark(alone):
    await alone.day("villager", ["werewolf"])
    prose = (await alone.finish()).text
    assert "🤖\xa0" in prose
    assert "🤖 " not in prose


async def test_a_claim_that_is_returned_to_keeps_its_details_and_is_no_change(running):
    alone = Alone(running)
    await alone.day()
    await alone.say("I'm the Robber, I robbed Chip and got a Villager", wait=5)
    told = (await alone.state()).standing_claims["p1"]
    await alone.say("I'm the Seer", wait=5)
    await alone.say("no no, i'm the robber", wait=40)
    state = await alone.state()
    assert told.details
    assert state.standing_claims["p1"] == told
    assert {said.story for said in state.statements if said.player == "p1"} <= {told, None}


async def test_a_story_that_was_taken_back_does_not_return_with_its_role(running):
    alone = Alone(running)
    await alone.day()
    await alone.say("I'm the Robber, I robbed Chip and got a Villager", wait=35)
    for text in ("I take that back", "I'm a Villager", "I'm the Robber"):
        await alone.say(text, wait=2)
    claim = (await alone.state()).standing_claims["p1"]
    assert (claim.role, claim.details) == ("robber", ())
