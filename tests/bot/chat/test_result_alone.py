"""The result of a game against computers."""

import pytest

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


async def test_a_loser_whose_card_was_changed_unawares_is_told_which_they_had(running):
    alone = Alone(running)
    for _ in range(20):
        await alone.begin()
        await alone.group.wait_for(
            lambda m: buttons_for(m, "ready"), after=alone.since, timeout=600
        )
        await glance()
        result = await alone.finish()
        await glance()
        state = await alone.state()
        outcome = state.outcome
        is_told = "By dawn you were really" in result.text
        if "p1" in outcome.winners + outcome.dead:
            assert not is_told
        elif state.dealt["p1"] in ("villager", "werewolf"):
            assert is_told == (outcome.counts_as["p1"] != state.dealt["p1"])
            if is_told:
                return
    pytest.fail("No game had such a loser.")
