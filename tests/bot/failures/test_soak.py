import re
import subprocess
import sys
from random import Random

from benchmarks.soak.checks import misses
from benchmarks.soak.players import Move, Table
from tests.bot.failures.watching import store_of
from tests.conftest import installed
from tests.world import ROOT


def test_a_short_soak_misses_nothing():
    installed("redis-server")
    flags = ("--games", "8", "--tables", "8", "--kills", "3", "--failovers", "1")
    soak = subprocess.run(
        [sys.executable, "-m", "benchmarks.soak", *flags], cwd=ROOT, capture_output=True, text=True
    )
    assert soak.returncode == 0, soak.stderr
    for trouble in ("failovers of Redis", "starts with a webhook", "jumps of the clock"):
        assert re.search(f"^{trouble}: [1-9]", soak.stdout, re.MULTILINE)


async def test_the_soak_reports_a_stopped_game_a_lost_tap_and_one_too_many(running):
    world, (ana, ben, *_) = running, running.people
    party = await world.lobby(2)
    await world.reply_to(ana, "/wstop")
    await world.stop()
    table = Table(world.group, Random(0))
    table.game = party.id
    table.moves.update([Move(ana.id, "open"), Move(ana.id, "stop"), Move(ana.id, "deal")])
    async with store_of(world) as store:
        assert await misses(store, [table]) == [
            f"game {party.id} was stopped: stopped",
            f"game {party.id} lacks {Move(ana.id, 'deal')}",
            f"game {party.id} has one too many of {Move(ben.id, 'join')}",
        ]
