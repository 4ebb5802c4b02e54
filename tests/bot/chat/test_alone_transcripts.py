"""Games alone, on each side, kept as files so that a change in the talk shows in a diff.

After a change, run `python -m tests.bot.chat.test_alone_transcripts` and read the diff.
"""

import asyncio
import re
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import pytest

from tests.alone import Alone
from tests.transcripts.reader import without_times
from tests.virtual_time import VirtualTimeLoop
from tests.world import World, glance


class Script(NamedTuple):
    cards: tuple[str, ...]
    """The person's, and then those of Bolt, Chip and so on."""
    night: tuple[str, ...]
    day: tuple[tuple[float, str], ...]
    """What the person types, each after a wait in seconds."""
    vote: str
    seed: int = 0


GAMES = {
    "alone_as_seer": Script(
        ("seer", "werewolf", "troublemaker"),
        ("Bolt",),
        ((20.25, "Seer. Bolt is a wolf"), (15, "Cog, what were you?"), (15, "I'm voting for Bolt")),
        "Bolt",
    ),
    "alone_as_wolf": Script(
        ("werewolf", "werewolf", "robber"),
        ("Skip",),
        ((30.25, "just a villager"), (10, "Chip is lying"), (10, "I trust Bolt")),
        "Chip",
    ),
    # The lines of these two were typed by a model in answer to what it read, and left as typed.
    "alone_as_swapped_wolf": Script(
        ("werewolf",),
        ("Skip",),
        (
            (16.25, "ok chip swapped me so i'll be honest, i was a werewolf"),
            (4, "that means cog is the wolf now"),
            (4, "bolt was my partner btw"),
            (4, "three villagers? sure lol"),
            (4, "exactly, vote cog"),
            (4, "bolt who are you voting for"),
            (4, "am i still a wolf?"),
        ),
        "Cog",
        seed=101,
    ),
    "alone_as_troublemaker": Script(
        ("troublemaker",),
        ("Cog", "Dot"),
        (
            (16.25, "I was troublemaker and switched cog & dot"),
            (4, "chip is telling the truth"),
            (4, "one of bolt or dot is lying"),
            (4, "dot what do you think"),
            (4, "chip you just said two different things"),
            (4, "so who has the wolf card"),
            (4, "split the vote between bolt and cog"),
            (4, "bolt are you a werewolf"),
        ),
        "Cog",
        seed=104,
    ),
}


async def transcript(world, script):
    """Each message as it is first posted, with the seconds since the deal.

    A message of talk grows by edits, and is given as it ends.
    """
    world.seeds._random.seed(script.seed)
    alone, told = Alone(await world.start(ONUW_NIGHT_SECONDS=45)), []
    began, append = world.clock.now(), alone.group.append

    talk = {}

    def note(message, **options):
        append(message, **options)
        rows = (" ".join(f"[{each.text}]" for each in row) for row in message.keyboard or ())
        text = message.text if message.from_bot else f"{alone.person.name}: {message.text}"
        told.append("\n".join([f"---- {(world.clock.now() - began + 25) // 1000} s", text, *rows]))
        if message.text.startswith("🤖"):
            talk[len(told) - 1] = (text, message)

    alone.group.append = note
    night = await alone.begin(script.cards[0], script.cards[1:])
    for label in script.night:
        answer = await night.tap(alone.person, label).answer()
        told.append(f"---- taps {label}\n{answer}")
        if label != script.night[-1]:
            await glance()
    await alone.wait_for("ready")
    for wait, text in script.day:
        await asyncio.sleep(wait)
        await alone.say(text)
    await asyncio.sleep(12)
    await alone.finish(script.vote)
    for index, (first_text, message) in talk.items():
        told[index] = told[index].replace(first_text, message.text)
    # The log holds the time of day, so its hash differs from run to run.
    return (
        re.sub(r"End of the log: \w+", "End of the log: …", without_times("\n".join(told))) + "\n"
    )


def file_of(name):
    return Path(__file__).with_name(f"{name}.txt")


@pytest.mark.parametrize("name", GAMES)
async def test_a_game_alone_reads_as_its_transcript(world, name):
    assert await transcript(world, GAMES[name]) == file_of(name).read_text()


async def played(script):
    with TemporaryDirectory() as folder:
        async with World(Path(folder)) as world:
            return await transcript(world, script)


if __name__ == "__main__":
    for name, script in GAMES.items():
        with asyncio.Runner(loop_factory=VirtualTimeLoop) as runner:
            file_of(name).write_text(runner.run(played(script)))
