import asyncio

from bot.intake.flood import BURST
from tests.bot.failures.watching import calls
from tests.world import PATIENCE


async def test_one_flooding_member_stops_neither_their_own_table_nor_another(world):
    world.telegram.pacing = True
    await world.start(ONUW_SEND_RATE=30, ONUW_NIGHT_SECONDS=1, ONUW_VOTE_SECONDS=2)
    party = await world.lobby()
    pest, taps = party.people[2], []

    async def flood():
        while True:
            for text in ("/game", "/roles", "/help", "/onww", f"/roleadd {len(taps)}") * 4:
                world.group.say(pest, text)
                taps.append(party.lobby.tap(pest, "Join"))
            await asyncio.sleep(0.5)

    flooding = asyncio.create_task(flood())
    try:
        await party.deal()
        other = await world.lobby(world.people[3:6], world.telegram.group("Others"))
        await other.deal()
        await party.wait_for("ready")
        world.group.say(party.people[0], "/wvote")
        vote = await party.wait_for("vote")
        assert "You voted" in await vote.tap(party.people[0], pest.name).answer(PATIENCE)
        await party.wait_for("again")
    finally:
        flooding.cancel()
    assert any(tap.text.startswith("Too many taps") for tap in taps)
    assert len(calls(world, "sendMessage", world.group)) < BURST / 4
    assert not [call for call in world.telegram.calls if call.status == 429]
