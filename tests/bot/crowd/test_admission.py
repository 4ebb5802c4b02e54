"""Who may play alone, and how many at once."""

import asyncio

import pytest

from bot.playground.actors import buttons_for
from tests.alone import Alone


def crowd(world, size):
    return [Alone(world, world.telegram.user(f"Guest{n}")) for n in range(size)]


def is_playing(alone):
    return any(buttons_for(message, "hand") for message in alone.group.messages)


async def answer_to_onww(world, person):
    return (await world.reply_to(person, "/onww", world.telegram.private(person))).text


@pytest.mark.parametrize(
    ("settings", "games"),
    [
        ({"ONUW_SEND_RATE": 30, "ONUW_SOLO_GAMES": 2}, 2),
        ({"ONUW_SEND_RATE": 6}, 4),
        ({"ONUW_SEND_RATE": 0}, 6),
        ({"ONUW_SEND_RATE": 0, "ONUW_SOLO_GAMES": 1}, 1),
    ],
)
async def test_of_people_who_ask_at_once_only_so_many_get_a_game(world, settings, games):
    await world.start(ONUW_NIGHT_SECONDS=45, **settings)
    everyone = crowd(world, 6)
    for each in everyone:
        each.group.say(each.person, "/onww")
    await asyncio.sleep(3)
    waiting = [each for each in everyone if not is_playing(each)]
    assert len(waiting) == 6 - games
    assert all("busy" in each.group.messages[-1].text for each in waiting)


async def test_a_place_outlasts_a_restart_and_is_free_when_its_game_ends(world):
    await world.start(ONUW_SEND_RATE=30, ONUW_SOLO_GAMES=1, ONUW_NIGHT_SECONDS=45)
    first, second = crowd(world, 2)
    await first.begin()
    await world.stop()
    await world.start()
    welcome = await world.reply_to(second.person, "/start", second.group)
    asked_at = asyncio.get_running_loop().time()
    assert "busy" in await second.press(welcome, second.person, "alone")
    assert asyncio.get_running_loop().time() - asked_at < 0.1
    await first.say("/wstop", wait=2)
    await second.press(welcome, second.person, "alone")
    await second.dealt()


async def test_games_alone_can_be_turned_off(world):
    await world.start(ONUW_SEND_RATE=30, ONUW_SOLO_GAMES=0)
    assert "only play in groups" in await answer_to_onww(world, world.stranger)
    await world.lobby(3)


async def test_a_private_bot_plays_alone_only_with_its_groups_players(world):
    await world.start(ONUW_SEND_RATE=30)
    others = world.telegram.group("Others")
    await (await world.lobby(world.people[3:6], others)).play_vote()
    await world.stop()
    await world.start(ONUW_ALLOWED_CHATS=world.group.id)
    await (await world.lobby(3)).play_vote()
    await world.reply_to(world.admin, "/notify")
    for outsider in (world.stranger, world.admin, world.people[3]):
        assert "This bot is private" in await answer_to_onww(world, outsider)
    regular = Alone(world)
    for _ in range(2):
        await regular.begin()
        await regular.say("/wstop", wait=2)
    outsider = world.people[3]
    assert "erased" in await world.forget(outsider, world.telegram.private(outsider))


async def test_a_private_bot_knows_its_players_after_their_group_moves(world):
    await world.start(ONUW_SEND_RATE=30)
    await (await world.lobby(3)).play_vote()
    supergroup = world.group.upgrade()
    await asyncio.sleep(5)
    await world.stop()
    await world.start(ONUW_ALLOWED_CHATS=supergroup.id)
    await Alone(world).begin()
