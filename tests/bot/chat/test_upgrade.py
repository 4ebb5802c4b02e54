"""Games that the second release left in each phase go on, with today's buttons."""

import asyncio
import shutil
from pathlib import Path

from tests.alone import Alone
from tests.world import Party, World, glance, tap_each

SAMPLE = Path(__file__).parents[2] / "samples/v2/phases.sqlite3"


async def test_a_game_in_each_phase_gets_the_new_buttons_and_is_played_to_its_end(tmp_path):
    (tmp_path / "data").mkdir()
    shutil.copy(SAMPLE, tmp_path / "data/onuw.sqlite3")
    async with World(tmp_path) as world:
        ana = world.people[0]
        parties = [
            Party(world, world.telegram.group("G"), world.people[:4], None) for _ in range(4)
        ]
        alone = Alone(world, world.people[4])
        alone.group.say(alone.person, "/start")
        await world.start()
        lobby, night, day, vote = messages = [
            await party.wait_for(verb)
            for party, verb in zip(parties, ("deal", "pick", "ready", "vote"), strict=True)
        ]
        assert all(each.has_button("Help") and each.has_button("More") for each in messages)
        assert (len(lobby.buttons), len(day.buttons)) == (7, 10)
        assert "🔮 Ana: Seer." in day.text

        game_id = day.button("Ready").data.split(":")[1]
        for old in ("claim:{}:villager", "say:{}:intend", "say:{}:ask", "say:{}:vouch"):
            assert "no longer works" in await day.tap_data(ana, old.format(game_id)).answer()
            await glance()
        await tap_each(day, world.people[1], "Bluff", "Say it")
        assert "Ben: " in day.text

        async def from_the_night(party, night=None):
            night = night or await party.deal()
            return await from_the_day(party, await party.group.wait_for_button("Ready", 100))

        async def from_the_day(party, day):
            return await party.play_vote(await party.play_day(day))

        parties[0].lobby = lobby
        await tap_each(await alone.dealt(), alone.person, "My card")
        await asyncio.gather(
            from_the_night(parties[0]),
            from_the_night(parties[1], night),
            from_the_day(parties[2], day),
            parties[3].play_vote(vote),
        )
        await alone.finish()
        games = await world.games()
        assert [game["phase"] for game in games] == ["finished"] * 5
        for game in games:
            assert (await world.cli("audit", game["id"])).returncode == 0
