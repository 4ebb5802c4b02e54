"""Sends and edits for one ten-player game, with Telegram's limits and the bot's pacing on."""

import asyncio
from math import ceil
from random import Random

from telegram.constants import FloodLimit

from benchmarks.party import Party
from benchmarks.report import Figure, Line
from benchmarks.rig import Rig
from benchmarks.sizes import Sizes

PLAYERS = 10
PHASES = Figure([5], "")
MOST_CALLS = 16
TARGET_GAP = 1
# Some roles tap twice, and the last tap must not race the clock.
GAPS_IN_A_PHASE = PLAYERS + 3
SECONDS_IN_AN_HOUR = 3600


async def measure(sizes: Sizes) -> list[Line]:
    async with asyncio.TaskGroup() as group:
        counting = {gap: group.create_task(_count(gap, sizes)) for gap in sizes.tap_gaps}
    lines: list[Line] = []
    for gap, counts in counting.items():
        calls = Figure(counts.result(), "")
        line = Line(
            f"Sends and edits in a game, taps {gap:g} s apart", calls, PHASES, "one a phase"
        )
        if gap <= TARGET_GAP:
            line = line._replace(target=f"at most {MOST_CALLS}", holds=calls.median <= MOST_CALLS)
        games = [FloodLimit.MESSAGES_PER_SECOND * SECONDS_IN_AN_HOUR / n for n in calls.runs]
        lines += line, Line("Such games that a free token carries", Figure(games, "an hour"))
    return lines


async def _count(gap: float, sizes: Sizes) -> list[int]:
    seconds = max(sizes.night_seconds, ceil(gap * GAPS_IN_A_PHASE))
    async with Rig(pacing=True, record=True) as rig:
        await rig.start(
            ONUW_SEND_RATE=int(FloodLimit.MESSAGES_PER_SECOND),
            ONUW_NIGHT_SECONDS=seconds,
            ONUW_VOTE_SECONDS=max(seconds, 45),
        )
        parties = [Party(rig, PLAYERS, gap) for _ in range(sizes.repeats)]
        async with asyncio.TaskGroup() as group:
            for seed, party in enumerate(parties):
                group.create_task(party.play(Random(seed)))
        # A stop makes any call that is still waiting.
        await rig.stop()
        chats = [
            call.params["chat_id"]
            for call in rig.telegram.calls
            if call.method.startswith(("send", "edit", "delete")) and "chat_id" in call.params
        ]
    return [chats.count(party.group.id) for party in parties]
