"""Plays the `>` lines of a transcript through the real bot, and writes down what is read.

> seat Ana=robber Ben=werewolf Cy=seer center=villager,werewolf,troublemaker
> Ana taps My card          on the newest message that has the button
> Ana says /claim seer      or `replies`, to the newest message with buttons
> wait 45                   seconds
"""

import asyncio
import re

from tests.world import settle

_HASH = re.compile(r"\b[0-9a-f]{64}\b")
_TIME_OF_DAY = re.compile(r"\d\d:\d\d(:\d\d)? UTC")
_BETWEEN_LINES = 1


class Reader:
    def __init__(self, world, say):
        self._world, self._say = world, say
        self._people = {person.name: person for person in world.people}
        self._changed, self._shown = {}, {}
        self.htmls = []
        world.telegram.subscribe(lambda message: self._changed.update({message.serial: message}))

    async def play(self, script):
        parts = []
        for line in script.splitlines():
            if line.startswith("> "):
                popup = await self._do(*line[2:].split(" ", 2))
                await asyncio.sleep(_BETWEEN_LINES)
                await settle()
                parts += [line, *_indented("    ", popup), *self._news()]
        return _HASH.sub("(hash)", "\n".join(parts)) + "\n"

    async def _do(self, first, second, rest=""):
        world = self._world
        if first == "wait":
            return await asyncio.sleep(int(second))
        if first == "seat":
            cards = dict(each.split("=") for each in f"{second} {rest}".split())
            center = cards.pop("center").split(",")
            people = [self._people[name] for name in cards]
            people[0].language = self._say.language
            dealt = list(cards.values())
            await world.lobby(people, deck=dealt + center, cards=dealt, center=center)
            await asyncio.sleep(10)
            self._changed = {message.serial: message for message in self._with_buttons()[:1]}
            return None
        person = self._people[first]
        if second == "taps":
            center = re.fullmatch(r"Center (\d)", rest)
            label = self._say("Center {number}", number=center[1]) if center else self._say(rest)
            message = next(each for each in self._with_buttons(person) if each.has_button(label))
            return await message.tap(person, label).answer()
        if second == "replies":
            self._with_buttons()[0].reply(person, rest)
        else:
            world.group.say(person, world.from_menu(rest))
        return None

    def _with_buttons(self, reader=None):
        """The newest first."""
        group = self._world.group
        seen = group.seen_by(reader) if reader else group.messages
        return [message for message in seen[::-1] if message.buttons and not message.deleted]

    def _news(self):
        changed, self._changed = self._changed, {}
        for serial, message in sorted(changed.items()):
            if not message.from_bot or message.deleted:
                continue
            self.htmls += filter(None, [message.html])
            rows = [" ".join(f"[{key.text}]" for key in row) for row in message.keyboard]
            now = [
                *([f"({message.file.kind})"] if message.file else []),
                *without_times(message.text).splitlines(),
            ]
            before, self._shown[serial] = self._shown.get(serial), now + rows
            if message.receiver:
                yield from ("", f"  only for {message.receiver.name}:")
            if before is None or message.receiver:
                yield from ("", *_indented("  │ ", "\n".join(now + rows)), "")
            else:
                yield from _indented("  ~ ", "\n".join(x for x in now + rows if x not in before))


def without_times(text):
    return _TIME_OF_DAY.sub("(time)", text)


def _indented(prefix, text):
    return [(prefix + line).rstrip() for line in (text or "").splitlines()]
