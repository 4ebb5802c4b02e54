"""A table of people who tap each button once, in time, and never wait for a pop-up."""

import asyncio
import time
from collections import Counter
from random import Random
from typing import NamedTuple, Self

from bot.emulator import Button, Chat, Message, User
from bot.screens.screen import read_press

NIGHT_SECONDS = 3
DAY_SECONDS = 3
VOTE_SECONDS = 3
STEPS = ("lobby", "deal", "pick", "ready", "vote", "again")
"""What a table waits for: a lobby, a full one, and then messages with each of these buttons."""

_TALK_SECONDS = 8
_GLANCE_SECONDS = 0.6
"""Any sooner after a message that a tap has brought, and the next would count as a double tap."""
_NAMES = ("Ana", "Ben", "Cy", "Dee", "Eve")
_IN_EVERY_DECK = ("seer", "robber", "troublemaker")
_COMPUTERS = 2
_APOLOGY = "lost track of this game"


class Move(NamedTuple):
    """A tap, in the terms that its entry in the log must have."""

    user: int
    type: str
    detail: str = ""


class _Shown(NamedTuple):
    """A message as it first was. It loses its buttons later."""

    at: float
    message: Message
    buttons: dict[str, list[Button]]


class Table:
    """One game. A tap is in time if the phase's first message is not yet as old as the phase.

    That is the deadline which the players were told, with nothing added for outages.
    """

    def __init__(self, chat: Chat, chance: Random, after: Self | None = None) -> None:
        """`after` is the game in whose queue somebody waits for this one."""
        self.chat = chat
        self.game = ""
        self.moves: Counter[Move] = Counter()
        self.missed = 0
        """Taps that were not made, because this process itself was too slow to be in time."""
        self.doomed = False
        self._chance = chance
        self._after = after
        self._shown = {step: asyncio.Future[_Shown]() for step in STEPS}
        self._apology = asyncio.Event()
        self._playing: asyncio.Task[None] | None = None
        kind = "" if after else chance.choice(("computers", "queue", "", "", ""))
        self.computers = _COMPUTERS if kind == "computers" else 0
        if after:
            self.people, self.latecomers = after.people + after.latecomers, list[User]()
        else:
            # With more seats, the basic deck has a role that may pick no player.
            seats = chance.randint(4 if kind else 3, len(_NAMES))
            users = [chat.telegram.user(name) for name in _NAMES[: seats - self.computers]]
            self.people, self.latecomers = (
                (users[:-1], users[-1:]) if kind == "queue" else (users, [])
            )

    @property
    def in_mid_game(self) -> bool:
        return self._shown["pick"].done() and not self._shown["vote"].done() and not self.doomed

    def notice(self, message: Message) -> int:
        """Returns how many steps it brings the game on."""
        if self.doomed:
            if _APOLOGY in message.text:
                self._apology.set()
            return 0
        buttons: dict[str, list[Button]] = {}
        for button in message.buttons:
            press = read_press(button.data or "")
            if not self._after or press.game != self._after.game:
                buttons.setdefault(press.verb, []).append(button)
        steps = [step for step in STEPS if step in buttons]
        if "deal" in buttons:
            steps = ["lobby", "deal"] if self._is_full(message) else ["lobby"]
        new = [step for step in steps if not self._shown[step].done()]
        for step in new:
            self._shown[step].set_result(_Shown(time.monotonic(), message, buttons))
        return len(new)

    def doom(self) -> None:
        """Its game can no longer be read, so it waits only to be told that."""
        self.doomed = True
        if self._playing:
            self._playing.cancel()

    async def play(self) -> None:
        async with asyncio.TaskGroup() as group:
            self._playing = group.create_task(self._play())
        if self.doomed:
            await self._apology.wait()

    def __str__(self) -> str:
        step = next((step for step, shown in self._shown.items() if not shown.done()), "nothing")
        awaited = "an apology" if self.doomed else step
        return f"game {self.game} waits for {awaited} after {self.chat.messages[-1].text[:200]!r}"

    async def _play(self) -> None:
        host = self.people[0]
        await self._gather()
        # Not before the lobby shows everyone, since a webhook's updates overtake each other.
        full = await self._shown["deal"]
        await asyncio.sleep(_GLANCE_SECONDS)
        self._tap(full, host, "deal")
        night = await self._shown["pick"]
        for person in self.latecomers:
            self._tap_under_more(night, person, "next", logged_as="queue")
        await self._everyone(night, NIGHT_SECONDS, "pick")
        day, seconds = await self._shown["ready"], DAY_SECONDS
        if self.computers and time.monotonic() < day.at + seconds:
            self._tap(day, host, "extend")
            seconds = _TALK_SECONDS
        await self._everyone(day, seconds, "claim", "ready")
        await self._everyone(await self._shown["vote"], VOTE_SECONDS, "vote")
        await self._shown["again"]

    async def _gather(self) -> None:
        host, *guests = self.people
        if self._after:
            self._tap(self._after._shown["again"].result(), host, "again", logged_as="open")
        else:
            self.chat.say(host, "/onww")
            self.moves[Move(host.id, "open")] += 1
        lobby = await self._shown["lobby"]
        self.game = read_press(lobby.buttons["deal"][0].data or "").game
        for guest in () if self._after else guests:
            self._tap(lobby, guest, "join")
        for person in self.people[: self.computers]:
            self._tap_under_more(lobby, person, "computer", logged_as="add_computers")

    def _is_full(self, lobby: Message) -> bool:
        return f"Players: {len(self.people) + self.computers}" in lobby.text

    async def _everyone(self, shown: _Shown, seconds: int, *verbs: str) -> None:
        """Each taps at a moment of their own, anywhere in the phase but its last tenth."""
        moments = sorted(self._chance.uniform(_GLANCE_SECONDS, 0.9 * seconds) for _ in self.people)
        for person, moment in zip(self.people, moments, strict=True):
            await asyncio.sleep(shown.at + moment - time.monotonic())
            for verb in verbs:
                if time.monotonic() >= shown.at + seconds:
                    self.missed += 1
                elif verb == "claim":
                    self._claim(person)
                else:
                    self._tap(shown, person, verb)

    def _tap_under_more(self, shown: _Shown, person: User, verb: str, logged_as: str) -> None:
        """Without opening the menu, which a crash may rightly lose."""
        shown.message.tap_data(person, f"{verb}:{self.game}")
        self.moves[Move(person.id, logged_as)] += 1

    def _claim(self, person: User) -> None:
        role = self._chance.choice(_IN_EVERY_DECK)
        self.chat.say(person, f"/claim {role}")
        self.moves[Move(person.id, "claim", role)] += 1

    def _tap(self, shown: _Shown, person: User, verb: str, logged_as: str = "") -> None:
        buttons = shown.buttons[verb]
        if verb in ("pick", "vote"):
            buttons = [each for each in buttons if each.text in _NAMES and each.text != person.name]
        data = self._chance.choice(buttons).data or ""
        shown.message.tap_data(person, data)
        detail = read_press(data).args[-1] if verb in ("pick", "vote") else ""
        self.moves[Move(person.id, logged_as or verb, detail)] += 1
