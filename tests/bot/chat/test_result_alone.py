"""The result of a game against computers."""

from bot.playground.actors import buttons_for
from tests.alone import Alone
from tests.world import glance


async def test_it_offers_another_deck_and_tells_a_loser_so(running):
    alone, fates = Alone(running), set()
    for _ in range(12):
        await alone.begin()
        await alone.group.wait_for(
            lambda m: buttons_for(m, "ready"), after=alone.since, timeout=600
        )
        await glance()
        result = await alone.finish()
        await glance()
        lost = "p1" not in (await alone.state()).outcome.winners
        assert ("You lost" in result.text) == lost
        assert all(buttons_for(result, verb) for verb in ("share", "decks"))
        fates.add(lost)
        if len(fates) == 2:
            break
    assert fates == {True, False}
