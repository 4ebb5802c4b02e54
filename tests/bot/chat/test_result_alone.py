"""The result of a game against computers."""

from bot.playground.actors import buttons_for
from tests.alone import Alone
from tests.world import glance


async def test_it_has_four_buttons_and_tells_a_loser_so(running):
    alone, fates = Alone(running), set()
    for number in range(12):
        await alone.begin()
        await alone.group.wait_for(
            lambda m: buttons_for(m, "ready"), after=alone.since, timeout=600
        )
        await glance()
        result = await alone.finish()
        await glance()
        lost = "p1" not in (await alone.state()).outcome.winners
        assert ("You lost" in result.text) == lost
        assert len(result.buttons) == 4
        assert buttons_for(result, "share" if number else "decks")
        fates.add(lost)
        if len(fates) == 2:
            break
    assert fates == {True, False}
