"""A whole evening within Telegram's limits. Keeping to them takes minutes, so time is virtual."""

import asyncio

from tests.evening import Evening


async def test_six_games_for_twenty_people(world):
    world.telegram.pacing = True
    await world.start(ONUW_SEND_RATE=30, ONUW_NIGHT_SECONDS=20)
    world.group.add_bot(world.admin)
    await world.group.wait_for_button("New game")
    evening = Evening(world)

    async def crash(seats):
        await world.crash()
        await asyncio.sleep(20)
        await world.start()

    async def call_the_idler(seats):
        await evening.tap(evening.host, "host")
        await evening.tap(evening.host, "away", seats[evening.idler])
        await asyncio.sleep(31)

    await evening.play_six(crash, call_the_idler)
    await evening.check()
    assert not [call for call in world.telegram.calls if call.status == 429]
