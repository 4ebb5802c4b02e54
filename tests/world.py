"""A bot, an emulated Telegram and a group of friends, for tests that play as people do."""

import asyncio
import json
import os
import subprocess
import sys
from contextlib import AsyncExitStack, suppress
from pathlib import Path
from random import Random

from bot.emulator import Emulator
from bot.playground.actors import act_at_night, buttons_for, read_popup
from bot.playground.stage import running_bot
from bot.runtime.config import load_config
from eventstore.log.projector import load
from eventstore.stores.opening import open_store
from tests.games import NAMES

ROOT = Path(__file__).parent.parent
PATIENCE = 40


def onuw(*args, cwd, env=None, stdin=None):
    """Run the command line to its end. Output is text."""
    return subprocess.run(
        [sys.executable, "-m", "bot", *map(str, args)],
        cwd=cwd,
        env=environment(cwd, env or {}),
        input=stdin,
        capture_output=True,
        text=True,
        timeout=120,
    )


def environment(folder, settings):
    loopback = {"ONUW_API_URL": "http://127.0.0.1:9", "ONUW_DATA_DIR": str(Path(folder) / "data")}
    return os.environ | {"PYTHONPATH": str(ROOT)} | loopback | settings


def offers(verb):
    return lambda message: bool(buttons_for(message, verb))


class World:
    """`async with World(folder) as world`, then `await world.start()` or `await world.spawn()`."""

    def __init__(self, folder, **emulator):
        self.folder = folder
        self.telegram = Emulator(**emulator)
        self.settings = {"ONUW_SEND_RATE": "0", "ONUW_NIGHT_SECONDS": "2"}
        self.processes = []
        self._bot = AsyncExitStack()

    async def __aenter__(self):
        await self.telegram.__aenter__()
        self.people = [self.telegram.user(name) for name in NAMES]
        self.admin = self.telegram.user("Admin")
        self.stranger = self.telegram.user("Stranger")
        self.group = self.telegram.group("Friends", admins=[self.admin])
        return self

    async def __aexit__(self, *error):
        await self.stop()
        for process in self.processes:
            with suppress(ProcessLookupError):
                process.kill()
            await process.wait()
        await self.telegram.__aexit__(*error)

    @property
    def env(self):
        api = {"TELEGRAM_BOT_TOKEN": self.telegram.token, "ONUW_API_URL": self.telegram.url}
        return environment(self.folder, api | self.settings)

    @property
    def config(self):
        return load_config(self.env, self.folder / ".env")

    async def start(self, **settings):
        """Run the bot in this process."""
        self.settings |= {name: str(value) for name, value in settings.items()}
        await self._bot.enter_async_context(running_bot(self.telegram, self.config))
        return self

    async def stop(self):
        await self._bot.aclose()

    async def spawn(self, **settings):
        """Run `onuw run` as its own process. All that it prints goes to `self.output`."""
        self.settings |= {name: str(value) for name, value in settings.items()}
        with (self.folder / "output.log").open("ab") as log:
            process = await asyncio.create_subprocess_exec(
                *(sys.executable, "-m", "bot", "run"),
                cwd=self.folder,
                env=self.env,
                stdout=log,
                stderr=log,
            )
        self.processes.append(process)
        return process

    @property
    def output(self):
        return (self.folder / "output.log").read_text()

    async def cli(self, *args, **settings):
        return await asyncio.to_thread(onuw, *args, cwd=self.folder, env=self.env | settings)

    async def games(self):
        return json.loads((await self.cli("games", "--json")).stdout)

    async def stored(self, game_id):
        """The game as its log gives it, secrets included."""
        store = open_store(self.config.redis_url, self.config.data_dir)
        try:
            return await load(store, game_id)
        finally:
            await store.close()

    async def reply_to(self, person, text, chat=None, buttons=None, **options):
        """Say something, and return the bot's next new message in that chat.

        `buttons` narrows that to a message with no buttons (False), or with one for a verb.
        """
        chat = chat or self.group
        said = chat.say(person, text, **options)
        wanted = offers(buttons) if buttons else lambda m: buttons is None or not m.buttons
        return await chat.wait_for(wanted, after=said, timeout=PATIENCE)

    async def party(self, group, people):
        """The game whose lobby is the first in this group."""
        party = Party(self, group, people, None)
        party.lobby = await party.wait_for("deal")
        return party

    async def lobby(self, people=3, group=None, topic=None):
        people = self.people[:people] if isinstance(people, int) else people
        party = Party(self, group or self.group, people, topic)
        party.since = party.group.say(people[0], "/onww", topic=topic)
        party.lobby = await party.wait_for("deal")
        for person in people[1:]:
            await party.press(party.lobby, person, "join")
        return party


class Party:
    """One game. Buttons are found by what they do, so that it plays in any language."""

    def __init__(self, world, group, people, topic):
        self.world, self.group, self.people, self.topic = world, group, people, topic
        self.since = self.lobby = None
        self.chance = Random(0)

    @property
    def id(self):
        return buttons_for(self.lobby, "deal")[0].data.split(":")[1]

    async def wait_for(self, verb, after=None):
        """The newest message of this game that has a button with this verb."""
        return await self.group.wait_for(
            lambda message: message.topic == self.topic and offers(verb)(message),
            after=after or self.since,
            timeout=PATIENCE,
        )

    async def press(self, message, person, verb, index=0):
        return await message.tap_data(person, buttons_for(message, verb)[index].data).answer(
            PATIENCE
        )

    async def secrets(self, message, person):
        return await read_popup(message, person, buttons_for(message, "hand")[0])

    async def state(self):
        return (await self.world.stored(self.id)).state

    async def deal(self):
        await self.press(self.lobby, self.people[0], "deal")
        return await self.wait_for("pick")

    async def play_night(self, night=None):
        """Deal if need be, have everyone act in every round, and return the day's message."""
        night = night or await self.deal()
        while offers("pick")(night):
            await asyncio.gather(*(act_at_night(night, each, self.chance) for each in self.people))
            night = await self.wait_for("hand", after=night)
        return night

    async def play_day(self, day=None):
        day = day or await self.play_night()
        for person in self.people:
            await self.press(day, person, "ready")
        return await self.wait_for("vote")

    async def play_vote(self, vote=None):
        """Everyone votes for the first seat, who votes for the second."""
        vote = vote or await self.play_day()
        for person in self.people:
            await self.press(vote, person, "vote", 1)
            await self.press(vote, person, "vote", 0)
        return await self.wait_for("again")
