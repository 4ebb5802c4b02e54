"""Sends, edits and deletions in a game of ten, with Telegram's limits and the bot's pacing on."""

import asyncio
from http import HTTPStatus
from math import ceil
from random import Random
from typing import NamedTuple

from telegram.constants import FloodLimit

from benchmarks.party import Party
from benchmarks.report import Figure, Line
from benchmarks.rig import PATIENCE, Rig, Unsound
from benchmarks.sizes import Sizes
from bot.delivery.pace import WINDOW_SECONDS
from bot.emulator import Emulator

PLAYERS = 10
PHASES = Figure([5], "")
# Some roles tap twice, and the last tap must not race the clock.
GAPS_IN_A_PHASE = PLAYERS + 3
SECONDS_IN_AN_HOUR = 3600
PEOPLE_AMONG_COMPUTERS = 2


class Budget(NamedTuple):
    most_calls: int
    talk: int = 0
    """With so many messages of talk, everyone also claims."""


BUDGETS: dict[float, Budget] = {1: Budget(15), 5: Budget(31, talk=100)}
"""By the seconds from one tap to the next."""


async def measure(sizes: Sizes) -> list[Line]:
    async with asyncio.TaskGroup() as group:
        counting = {gap: group.create_task(_count(gap, sizes)) for gap in sizes.tap_gaps}
        talking = group.create_task(_count_with_computers(sizes))
    lines: list[Line] = []
    for gap, counts in counting.items():
        calls, (most, talk) = Figure(counts.result(), ""), _budget(gap)
        name = f"Calls in a game, taps {gap:g} s apart"
        if talk:
            name += f", {PLAYERS} claims, {talk} messages of talk"
        line = Line(name, calls, PHASES, "one a phase")
        line = line._replace(target=f"at most {most}", holds=max(calls.runs) <= most)
        games = [FloodLimit.MESSAGES_PER_SECOND * SECONDS_IN_AN_HOUR / n for n in calls.runs]
        lines += line, Line("Such games that a free token carries", Figure(games, "an hour"))
    name = (
        f"Calls in a game of {PEOPLE_AMONG_COMPUTERS} people and"
        f" {PLAYERS - PEOPLE_AMONG_COMPUTERS} computers, who talk for {sizes.talk_seconds} s"
    )
    return [*lines, Line(name, Figure(talking.result(), ""), PHASES, "one a phase")]


def settings(gap: float, night_seconds: int) -> dict[str, int]:
    seconds = max(night_seconds, ceil(gap * GAPS_IN_A_PHASE))
    return {
        "ONUW_SEND_RATE": int(FloodLimit.MESSAGES_PER_SECOND),
        "ONUW_NIGHT_SECONDS": seconds,
        "ONUW_VOTE_SECONDS": max(seconds, 45),
    }


async def play(party: Party, gap: float, chance: Random) -> None:
    """Returns once the result is up and the past phases have lost their buttons."""
    talk = _budget(gap).talk
    await party.play(chance, claims=bool(talk), talk=talk)
    await party.group.telegram.until(lambda: _is_tidy(party), PATIENCE + WINDOW_SECONDS)


async def play_with_computers(party: Party, seconds: int, chance: Random) -> None:
    await party.play_with_computers(PLAYERS - len(party.people), chance, seconds)
    await party.group.telegram.until(lambda: _is_tidy(party), PATIENCE + WINDOW_SECONDS)


def count(telegram: Emulator, party: Party) -> int:
    calls = [call for call in telegram.calls if call.params.get("chat_id") == party.group.id]
    if any(call.status == HTTPStatus.TOO_MANY_REQUESTS for call in calls):
        raise Unsound("a call was refused as too fast")
    return sum(call.method.startswith(("send", "edit", "delete")) for call in calls)


def _budget(gap: float) -> Budget:
    return BUDGETS.get(gap, BUDGETS[1])


def _is_tidy(party: Party) -> bool:
    return sum(bool(each.buttons) for each in party.group.messages) == 1


async def _count(gap: float, sizes: Sizes) -> list[int]:
    async with Rig(pacing=True, record=True) as rig:
        await rig.start(**settings(gap, sizes.night_seconds))
        parties = [Party(rig, PLAYERS, gap) for _ in range(sizes.repeats)]
        async with asyncio.TaskGroup() as group:
            for seed, party in enumerate(parties):
                group.create_task(play(party, gap, Random(seed)))
        # A stop makes any call that is still waiting.
        await rig.stop()
        return [count(rig.telegram, party) for party in parties]


async def _count_with_computers(sizes: Sizes) -> list[int]:
    async with Rig(pacing=True, record=True) as rig:
        await rig.start(**settings(1, sizes.night_seconds))
        parties = [Party(rig, PEOPLE_AMONG_COMPUTERS, 1) for _ in range(sizes.repeats)]
        async with asyncio.TaskGroup() as group:
            for seed, party in enumerate(parties):
                group.create_task(play_with_computers(party, sizes.talk_seconds, Random(seed)))
        await rig.stop()
        return [count(rig.telegram, party) for party in parties]
