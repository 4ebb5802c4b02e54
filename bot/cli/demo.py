"""`onuw demo`: one game through the real bot, printed as the group sees it."""

import asyncio
import sys
from argparse import Namespace
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from bot.cli.exits import emit
from bot.emulator import Chat, Emulator, Message, User
from bot.playground.actors import act_at_night, buttons_for, read_popup
from bot.playground.stage import running_bot
from bot.runtime.config import Config
from bot.runtime.logs import set_up_logging

_NAMES = ("Ana", "Ben", "Cy", "Dee", "Eli", "Fay")
_READING_SECONDS = 0.6
"""Any sooner after Deal, and the host's next tap would count as half of a double tap."""


def demo(args: Namespace) -> None:
    set_up_logging("error", None)
    with TemporaryDirectory() as folder:
        asyncio.run(_play(Config(data_dir=Path(folder), night_seconds=2, send_rate=0), Random()))


async def _play(config: Config, chance: Random) -> None:
    async with Emulator() as telegram, running_bot(telegram, config):
        people = [telegram.user(name) for name in _NAMES[: chance.randint(4, len(_NAMES))]]
        group = telegram.group("Friends")
        lobby = await _gather(group, people)
        await _tap(lobby, people[0], "Deal")

        night = _show(await group.wait_for_button("My card"))
        cards = await _secrets(night, people)
        await asyncio.sleep(_READING_SECONDS)
        nights = await asyncio.gather(*(act_at_night(night, each, chance) for each in people))
        for person, card, taps in zip(people, cards, nights, strict=True):
            _popup(person, "My card", card)
            for label, answer in taps:
                _popup(person, label, answer)

        day = _show(await group.wait_for_button("Ready"))
        for person, saw in zip(people, await _secrets(day, people), strict=True):
            _popup(person, "What I saw", saw)
        for person, card in zip(people, cards, strict=True):
            label = "Bluff" if "You win if a wolf dies" not in card else "Truth"
            _popup(person, label, await day.tap(person, label).answer())
            await _tap(day, person, "Say it")
        for person in people:
            await _tap(day, person, "Ready")
        vote = _show(await group.wait_for(lambda message: bool(buttons_for(message, "vote"))))
        suspects = chance.sample(people, 3)
        for person in people:
            await _tap(vote, person, chance.choice([s for s in suspects if s is not person]).name)
        _show(await group.wait_for_button("Play again"))


async def _gather(group: Chat, people: list[User]) -> Message:
    group.say(people[0], "/onww")
    emit(f"{people[0].name}: /onww")
    lobby = await group.wait_for_button("Join")
    for person in people[1:]:
        await _tap(lobby, person, "Join")
    return _show(await group.wait_for(lambda message: people[-1].name in message.text))


async def _secrets(message: Message, people: list[User]) -> list[str]:
    [button] = buttons_for(message, "hand")
    return await asyncio.gather(*(read_popup(message, person, button) for person in people))


async def _tap(message: Message, person: User, label: str) -> None:
    await message.tap(person, label).answer()
    emit(f"{person.name} taps [{label}]")


def _popup(person: User, label: str, text: str) -> None:
    emit(f"{person.name} taps [{label}] and alone sees: {' '.join(text.splitlines())}")


def _show(message: Message) -> Message:
    keys = [" ".join(f"[{button.text}]" for button in row) for row in message.keyboard]
    emit("\n".join(["", *(f"  │ {line}" for line in [*message.text.splitlines(), *keys]), ""]))
    sys.stdout.flush()
    return message
