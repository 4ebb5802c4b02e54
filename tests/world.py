"""A bot, an emulated Telegram and a group of friends, for tests that play as people do."""

import asyncio
import json
import os
import re
from collections import Counter
from contextlib import AsyncExitStack, suppress
from random import Random
from unittest.mock import patch

from bot.emulator import Emulator
from bot.playground.actors import act_at_night, buttons_for, read_popup
from bot.playground.stage import running_bot
from bot.runtime.config import load_config
from engine.decks.plan import DeckPlan
from engine.rulesets import NEWEST
from eventstore.log.projector import load
from eventstore.stores.opening import open_store
from tests.games import NAMES
from tests.processes import ROOT, Process, environment, onuw
from tests.stand_ins import LoopClock, StackedSeeds, WorkerThread, any_picture, compiled_once

__all__ = [
    "PATIENCE",
    "ROOT",
    "Party",
    "World",
    "environment",
    "glance",
    "offers",
    "onuw",
    "settle",
]

PATIENCE = 40
GLANCE = 0.6
"""A tap that follows another sooner than this can be taken for half of a double tap."""


async def settle():
    """On virtual time, this returns once the bot has done all that it can do without waiting."""
    await asyncio.sleep(0.001)


async def glance():
    """The time that a person takes to find the next button."""
    await asyncio.sleep(GLANCE)


async def tap_each(message, person, *labels):
    """At a person's speed. Returns the last pop-up."""
    for label in labels:
        answer = await message.tap(person, label).answer(PATIENCE)
        await glance()
    return answer


def offers(verb):
    return lambda message: bool(buttons_for(message, verb))


class World:
    """`async with World(folder) as world`, then `await world.start()` or `await world.spawn()`.

    Time is virtual until a bot is spawned: `await asyncio.sleep(30)` lets 30 seconds pass at once.
    `group` is what a new operator has: a basic group, privacy mode on, and a bot that is no admin.
    """

    def __init__(self, folder, privacy_mode=True, **emulator):
        self.folder = folder
        self._loop = asyncio.get_running_loop()
        self.telegram = Emulator(clock=self._loop.time, privacy_mode=privacy_mode, **emulator)
        self.clock, self.seeds = LoopClock(), StackedSeeds()
        self.settings = {"ONUW_SEND_RATE": "0", "ONUW_NIGHT_SECONDS": "2"}
        self._opening = asyncio.Lock()
        self._bot = AsyncExitStack()
        self._ending = AsyncExitStack()

    async def __aenter__(self):
        self._ending.enter_context(self._loop.skipping_waits())
        await self._ending.enter_async_context(self.telegram)
        self._ending.push_async_callback(self.stop)
        self.people = [self.telegram.user(name) for name in NAMES]
        self.admin = self.telegram.user("Admin")
        self.stranger = self.telegram.user("Stranger")
        self.group = self.telegram.group("Friends", admins=[self.admin])
        return self

    async def __aexit__(self, *error):
        await self._ending.aclose()

    @property
    def env(self):
        api = {"TELEGRAM_BOT_TOKEN": self.telegram.token, "ONUW_API_URL": self.telegram.url}
        return environment(self.folder, api | self.settings)

    @property
    def config(self):
        return load_config(self.env, self.folder / ".env")

    async def start(self, worker_processes=False, drawing=False, all_menus=False, **settings):
        """Run the bot in this process. The flags switch on parts that are costly."""
        self.settings |= {name: str(value) for name, value in settings.items()}
        self._bot.enter_context(patch("bot.delivery.menu.catalog", compiled_once))
        if not all_menus:
            self._bot.enter_context(patch("bot.delivery.menu.LANGUAGES", ["en"]))
        if not worker_processes:
            self._bot.enter_context(patch("bot.runtime.workers.ProcessPoolExecutor", WorkerThread))
        if not (drawing or worker_processes):
            self._bot.enter_context(patch("bot.replay.formats.picture", any_picture))
        bot = running_bot(self.telegram, self.config, clock=self.clock, seeds=self.seeds)
        self._serving = await self._bot.enter_async_context(bot)
        return self

    async def stop(self):
        await self._bot.aclose()

    async def crash(self):
        """Drop the bot where it stands, with no farewell and no call finished."""
        self._serving.cancel()
        with suppress(asyncio.CancelledError):
            await self.stop()

    async def spawn(self, **settings):
        """Run `onuw run` as its own process, in real time. What it prints goes to `self.output`."""
        self.settings |= {name: str(value) for name, value in settings.items()}
        self._ending.enter_context(self._loop.skipping_waits(False))
        log = self.folder / "output.log"
        process = Process(["run"], self.folder, self.env, [os.devnull, log, log])
        self._ending.push_async_callback(process.wait)
        self._ending.callback(process.kill)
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

    def from_menu(self, text):
        """The app adds the bot's name to a command, which gets it past privacy mode."""
        return re.sub(r"^/\w+(?!\S)", rf"\g<0>@{self.telegram.username}", text)

    def hear_everything(self):
        """The operator turns privacy mode off. A bot that has started does not know of it."""
        self.telegram.privacy_mode = False
        self.group.take_privacy_mode()

    async def reply_to(self, person, text, chat=None, buttons=None, **options):
        """Say something, and return the bot's next new message in that chat.

        `buttons` narrows that to a message with no buttons (False), or with one for a verb. In a
        group, a command is picked from the menu.
        """
        chat = chat or self.group
        await settle()
        said = chat.say(person, text if chat.id > 0 else self.from_menu(text), **options)
        wanted = offers(buttons) if buttons else lambda m: buttons is None or not m.buttons
        return await chat.wait_for(wanted, after=said, timeout=PATIENCE)

    async def forget(self, person, chat=None):
        """Ask to be erased, say yes, and return the answer."""
        question = await self.reply_to(person, "/forgetme", chat, buttons="forget")
        return await question.tap(person, "Yes, erase me").answer(PATIENCE)

    async def party(self, group, people):
        """The game whose lobby is the first in this group."""
        party = Party(self, group, people, None)
        party.lobby = await party.wait_for("deal")
        return party

    async def lobby(self, people=3, group=None, topic=None, deck=None, cards=(), center=()):
        """`deck` lists role ids. The first people are dealt `cards`, and the center `center`."""
        people = self.people[:people] if isinstance(people, int) else people
        party = Party(self, group or self.group, people, topic)
        basic = DeckPlan().deck_for(NEWEST, len(people))
        async with self._opening:
            if cards or center:
                self.seeds.stack(deck or basic, cards, center)
            await settle()
            party.since = party.group.say(people[0], self.from_menu("/onww"), topic=topic)
            party.lobby = await party.wait_for("deal")
        await party.all_press(party.lobby, "join", people=people[1:])
        if deck:
            await party.change_deck(Counter(deck) - Counter(basic), Counter(basic) - Counter(deck))
        return party


class Party:
    """One game. Buttons are found by what they do, so that it plays in any language."""

    def __init__(self, world, group, people, topic):
        self.world, self.group, self.people, self.topic = world, group, people, topic
        self.since = self.lobby = None
        self.chance = Random(0)

    @property
    def lobby(self):
        return self._lobby

    @lobby.setter
    def lobby(self, message):
        """The game's id is read now, since a past phase has no buttons."""
        self._lobby = message
        self.id = message and buttons_for(message, "deal")[0].data.split(":")[1]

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

    async def all_press(self, message, verb, indexes=(0,), people=None):
        """One after another, but with no wait between, so that the bot takes them as a batch."""
        buttons = buttons_for(message, verb)
        taps = [
            message.tap_data(person, buttons[index].data)
            for person in (self.people if people is None else people)
            for index in indexes
        ]
        return [await tap.answer(PATIENCE) for tap in taps]

    async def secrets(self, message, person):
        return await read_popup(message, person, buttons_for(message, "hand")[0])

    async def state(self):
        return (await self.world.stored(self.id)).state

    async def change_deck(self, add, remove):
        for command, cards in (("/roleadd", add), ("/rolerem", remove)):
            if cards:
                text = f"{command} {', '.join(cards.elements())}"
                await self.world.reply_to(self.people[0], text, self.group, topic=self.topic)

    async def deal(self):
        await glance()
        await self.press(self.lobby, self.people[0], "deal")
        night = await self.wait_for("pick")
        await glance()
        return night

    async def menu(self, message, person, *labels):
        """Opens More, and taps these in turn. Returns the last pop-up, or with none, the menu."""
        await message.tap(person, "More").answer(PATIENCE)
        menu = await self.wait_for("done")
        await glance()
        return await tap_each(menu, person, *labels) if labels else menu

    async def add_computers(self, count):
        menu = await self.menu(self.lobby, self.people[0])
        for verb in ["computer"] * count + ["done"]:
            await self.press(menu, self.people[0], verb)
            await glance()

    async def panel(self, message, person):
        await self.press(message, person, "panel")
        await glance()
        return self.group.ephemeral_for(person)[-1]

    async def play_night(self, night=None):
        """Deal if need be, have everyone act in every round, and return the day's message."""
        night = night or await self.deal()
        while offers("pick")(night):
            await asyncio.gather(*(act_at_night(night, each, self.chance) for each in self.people))
            night = await self.wait_for("hand", after=night)
        return night

    async def play_day(self, day=None):
        day = day or await self.play_night()
        await self.all_press(day, "ready")
        vote = await self.wait_for("vote")
        await glance()
        return vote

    async def play_vote(self, vote=None):
        """Everyone votes for the first seat, who votes for the second."""
        vote = vote or await self.play_day()
        await self.all_press(vote, "vote", (1, 0))
        return await self.wait_for("again")
