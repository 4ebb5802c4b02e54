"""What a tap took away by mistake can be had back."""

import asyncio

from tests.alone import Alone
from tests.world import glance


async def test_a_player_who_left_and_then_votes_has_their_own_vote(running):
    party = await running.lobby(3)
    vote = await party.play_day()
    party.group.say(party.people[2], "/away")
    await asyncio.sleep(20)
    assert list((await party.state()).motives) == ["p3"]
    await party.play_vote(vote)
    state = await party.state()
    assert (state.handed_over, state.motives, len(state.votes)) == ((), {}, 3)


async def test_an_unseated_player_who_taps_join_plays_the_next_game(running):
    party = await running.lobby(4)
    ana, *_, dee = party.people
    party.group.say(ana, f"/wleave {dee.name}")
    await glance()
    assert "queue" in await party.press(party.lobby, dee, "join")
    party.people = party.people[:3]
    result = await party.play_vote()
    await party.press(result, ana, "again")
    party.lobby = await party.wait_for("deal", after=result)
    assert len((await party.state()).players) == 4


async def test_a_first_game_alone_that_is_stopped_is_still_to_come(running):
    alone = Alone(running)
    await alone.begin()
    first = await alone.state()
    await alone.say("/wstop")
    await alone.begin()
    second = await running.stored(alone.id)
    assert second.state.lobby.seed != first.lobby.seed
    assert (second.record.number, second.state.lobby.settings) == (0, first.lobby.settings)
