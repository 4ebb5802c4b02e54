"""A table of people who tap each button once, in time, and never wait for a pop-up."""

import asyncio
import time
from collections import Counter
from random import Random
from typing import NamedTuple

from bot.emulator import Button, Chat, Message, User
from bot.playground.actors import buttons_for
from bot.screens.screen import read_press

NIGHT_SECONDS = 3
DAY_SECONDS = 3
VOTE_SECONDS = 3
_NAMES = ("Ana", "Ben", "Cy", "Dee", "Eve")
_MARKS = ("deal", "pick", "ready", "vote", "again")


class Move(NamedTuple):
    """A tap, in the terms that its entry in the log must have."""

    user: int
    type: str
    detail: str = ""


class Table:
    """A tap is in time if it is made before the phase's first message is as old as the phase.

    That is the deadline which the players were told, with nothing added for outages.
    """

    def __init__(self, chat: Chat, chance: Random) -> None:
        self.chat = chat
        self.game = ""
        self.moves: Counter[Move] = Counter()
        self.missed = 0
        """Taps that were not made, because this process itself was too slow to be in time."""
        self._chance = chance
        self._people = [chat.telegram.user(name) for name in _NAMES[: chance.randint(3, 5)]]
        self._first_seen: dict[str, float] = {}

    def notice(self, message: Message) -> None:
        for verb in _MARKS:
            if verb not in self._first_seen and buttons_for(message, verb):
                self._first_seen[verb] = time.monotonic()

    async def play(self, patience: float) -> None:
        async def shown(verb: str) -> Message:
            return await self.chat.wait_for(lambda each: buttons_for(each, verb), patience)

        host, *guests = self._people
        self.chat.say(host, "/onww")
        self.moves[Move(host.id, "open")] += 1
        lobby = await shown("deal")
        self.game = read_press(buttons_for(lobby, "deal")[0].data or "").game
        for person, verb in [*((guest, "join") for guest in guests), (host, "deal")]:
            self._tap(lobby, person, buttons_for(lobby, verb)[0])
        await self._everyone(await shown("pick"), NIGHT_SECONDS, "pick")
        await self._everyone(await shown("ready"), DAY_SECONDS, "ready", first="claim")
        await self._everyone(await shown("vote"), VOTE_SECONDS, "vote")
        await shown("again")

    async def _everyone(self, message: Message, seconds: int, verb: str, first: str = "") -> None:
        """Each taps at a moment of their own, anywhere in the phase but its last tenth."""
        began = self._first_seen[verb]
        moments = sorted(self._chance.uniform(0, 0.9 * seconds) for _ in self._people)
        for person, moment in zip(self._people, moments, strict=True):
            await asyncio.sleep(began + moment - time.monotonic())
            for each in filter(None, (first, verb)):
                button = self._chance.choice(self._legal(message, person, each))
                if time.monotonic() < began + seconds:
                    self._tap(message, person, button)
                else:
                    self.missed += 1

    def _legal(self, message: Message, person: User, verb: str) -> list[Button]:
        """In the basic deck without the lone wolf's look, every role may pick another player."""
        buttons = buttons_for(message, verb)
        if verb in ("pick", "vote"):
            return [each for each in buttons if each.text in _NAMES and each.text != person.name]
        return buttons

    def _tap(self, message: Message, person: User, button: Button) -> None:
        press = read_press(button.data or "")
        message.tap_data(person, button.data or "")
        self.moves[Move(person.id, press.verb, press.args[-1] if press.args else "")] += 1
