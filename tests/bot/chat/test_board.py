"""The day's message: how it follows the talk, and how claims get onto it."""

import asyncio
from itertools import pairwise

import pytest

from bot.emulator import Fault
from bot.playground.actors import buttons_for, read_popup
from eventstore.stores.opening import open_store
from eventstore.stores.port import RecordKind
from tests.games import FOURTEEN
from tests.world import settle, tap_each

PACED = {"ONUW_SEND_RATE": 30}


async def dawn(world, players=3, **settings):
    await world.start(**settings)
    party = await world.lobby(players, cards=["werewolf", "robber"])
    await party.deal()
    return party, await party.wait_for("ready")


def boards(world):
    return [message for message in world.group.messages if buttons_for(message, "ready")]


@pytest.mark.parametrize("privacy_mode", [False, True])
async def test_news_brings_the_board_down_through_the_talk_without_a_sound(world, privacy_mode):
    world.telegram.privacy_mode = privacy_mode
    world.group = world.telegram.group("Friends", supergroup=True)
    party, day = await dawn(world)
    ana, ben, _ = party.people
    world.group.talk(ben, 30)
    await asyncio.sleep(20)
    assert boards(world) == [day]
    day.reply(ana, "I'm the seer")
    await settle()
    (moved,) = boards(world)
    assert (day.buttons, moved is world.group.messages[-1], moved.notified) == ([], True, [])
    assert "Ana: Seer." in moved.text


async def test_where_the_bot_sees_no_id_it_moves_the_board_until_it_finds_no_talk(world):
    world.telegram.privacy_mode = True
    world.group = world.telegram.group("Friends", supergroup=True)
    party, _ = await dawn(world)
    world.group.talk(party.people[1], 30)
    moves = []
    for person in party.people:
        await asyncio.sleep(61)
        (board,) = boards(world)
        await tap_each(board, person, "Bluff", "Say it")
        moves.append(not board.buttons)
    assert moves == [True, True, False]


async def test_the_board_changes_every_6_seconds_and_moves_every_30_at_most(world):
    party, day = await dawn(world, **PACED)
    await asyncio.sleep(1)
    before = len(world.telegram.calls)
    for card in ["seer", "robber", "villager"] * 20 + ["troublemaker"]:
        world.group.talk(party.people[1], 4)
        world.group.say(party.people[0], f"/claim {card}")
        await asyncio.sleep(2)
    await asyncio.sleep(40)
    calls = [c for c in world.telegram.calls[before:] if "Ana: " in c.params.get("text", "")]
    moves = [call for call in calls if call.method == "sendMessage"]
    assert min(later.at - each.at for each, later in pairwise(calls)) >= 6
    assert min(later.at - each.at for each, later in pairwise(moves)) >= 30
    (board,) = boards(world)
    assert "Ana: Troublemaker." in board.text
    assert day.deleted
    assert len(world.group.messages) - world.group.messages.index(board) <= 8


async def test_a_reply_is_claimed_or_asked_about_or_let_be_and_its_words_are_not_stored(world):
    party, day = await dawn(world)
    ana, ben, _ = party.people
    day.reply(ben, "haha who wants pizza")
    day.reply(ben, "so " * 1000)
    day.reply(world.stranger, "I am the seer")
    day.reply(ana, "Honestly I am the robber")
    await settle()
    assert [each for each in world.group.messages if each.from_bot][-1] is day
    assert [(by, story.role) for by, story in (await party.state()).claims] == [("p1", "robber")]
    asked = await world.reply_to(ben, "I am the seer and the robber", reply_to=day)
    assert "Say it like this" in asked.text
    store = open_store(None, world.config.data_dir)
    records = [value for kind in RecordKind async for _, value in store.scan(kind)]
    stored = b"".join([*await store.read(party.id), *records])
    await store.close()
    assert b"robber" in stored
    assert not any(words in stored for words in (b"Honestly", b"pizza", b"and the robber"))


async def test_at_fourteen_all_are_notified_and_the_keyboards_fit_a_phone(world):
    await world.start()
    people = [world.telegram.user(name) for name in FOURTEEN]
    party = await world.lobby(people)
    await party.press(party.lobby, people[0], "deal")
    previous = party.lobby
    for verb in ("pick", "ready", "vote"):
        message = await party.wait_for(verb)
        await asyncio.sleep(0.001 if verb == "pick" else 21)
        since = world.group.messages[world.group.messages.index(message) :]
        assert {user for each in since for user in each.notified} == set(people)
        assert len(message.keyboard) <= 12
        assert any(button.style for button in message.buttons)
        assert (previous.buttons, previous.times) == ([], [])
        previous = message
        if verb == "ready":
            await party.all_press(message, "ready")
    await party.play_vote(previous)
    await settle()
    assert previous.buttons == []


async def test_the_countdown_shows_the_time_left_and_costs_no_edits(world):
    party, day = await dawn(world)

    async def error(message):
        await settle()
        return abs(message.times[0] - (await party.state()).clock.ends_at / 1000)

    await asyncio.sleep(230)
    assert (day.edits, await error(day) < 1.5) == (0, True)
    reminder = await party.wait_for("ready", after=day)
    await asyncio.sleep(40)
    await reminder.tap(party.people[0], "+1 min").answer()
    assert await error(reminder) < 1.5
    assert "in 80 seconds" in reminder.text
    assert "in 1 minute" in (await party.wait_for("ready", after=reminder)).text


async def test_a_message_that_was_held_up_counts_down_from_when_it_is_sent(world):
    await world.start(ONUW_NIGHT_SECONDS=45)
    party = await world.lobby(3)
    world.telegram.inject(Fault(method="sendMessage", status=429, retry_after=20, times=1))
    night = await party.deal()
    await settle()
    assert abs(night.times[0] - (await party.state()).clock.ends_at / 1000) < 1.5
    assert night.edits == 0


async def test_a_double_tap_on_the_last_ready_finds_no_vote_to_land_on(world):
    party, day = await dawn(world)
    await party.all_press(day, "ready")
    await asyncio.sleep(0.9)
    assert world.group.messages[-1] is day
    await asyncio.sleep(0.2)
    assert buttons_for(world.group.messages[-1], "vote")


async def test_a_newcomer_learns_the_game_and_each_card_in_every_phase(running):
    party = await running.lobby(3)

    for verb in ("deal", "pick", "ready", "vote"):
        message = await party.wait_for(verb)
        reader = running.stranger
        cards = await read_popup(message, reader, message.button("Help"))
        assert "Whoever gets the most votes dies" in cards
        assert all(f"{name}\n" in cards for name in ("Werewolf", "Seer", "Robber", "Villager"))
        if verb in ("deal", "ready"):
            await party.all_press(message, verb, people=party.people[: 1 if verb == "deal" else 3])
    assert not (await party.state()).claims


async def test_where_media_are_forbidden_replay_gives_the_story_and_the_reason(running):
    running.group.allows_media = False
    party = await running.lobby(3)
    result = await party.play_vote()
    await asyncio.sleep(5)
    assert running.group.messages[-1] is result
    await result.tap(party.people[0], "Replay").answer()
    await running.group.wait_for(lambda each: "not allowed to send pictures" in each.text)
    assert await running.group.wait_for(lambda each: buttons_for(each, "verify"))
