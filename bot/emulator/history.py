"""What has been said in one chat, who sees it, and waiting for the bot to say more."""

import asyncio
import itertools
from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from operator import attrgetter

from bot.emulator.message import Message
from bot.emulator.user import User

MESSAGES_SHOWN_ON_TIMEOUT = 8

_serial = attrgetter("serial")


class History:
    """`messages` is what everyone sees, and `ephemeral` what one member each does, oldest first."""

    def __init__(self, message_ids: Iterator[int]) -> None:
        self.messages: list[Message] = []
        self.ephemeral: list[Message] = []
        self._message_ids = message_ids
        # Holds service messages too: they are not listed, but can be replied to.
        self._by_id: dict[int, Message] = {}
        # Holds the undelivered too, which the bot cannot tell from the others.
        self._by_ephemeral_id: dict[int, Message] = {}
        self._watchers: set[Callable[[Message], None]] = set()

    def message(self, message_id: int) -> Message | None:
        return self._by_id.get(message_id)

    def ephemeral_message(self, ephemeral_id: int) -> Message | None:
        return self._by_ephemeral_id.get(ephemeral_id)

    def ephemeral_for(self, user: User) -> list[Message]:
        return [message for message in self.ephemeral if message.receiver is user]

    def seen_by(self, user: User) -> list[Message]:
        """The chat as it is on this member's screen."""
        own = self.ephemeral_for(user)
        in_place_of = {message.replaces: message for message in own if message.replaces}
        listed = sorted(self.messages + [each for each in own if not each.replaces], key=_serial)
        return [in_place_of.get(message, message) for message in listed]

    def notified(self, after: Message | None = None) -> set[User]:
        """Whom the bot's messages that are still there have called."""
        return {user for each in _newest_first(self.messages, after) for user in each.notified}

    def number(self, message: Message) -> None:
        """Gives the message the id by which the bot knows it, unless it has one."""
        if not message.id:
            message.id = next(self._message_ids)
            self._by_id[message.id] = message

    def append(self, message: Message, numbered: bool = True) -> None:
        if numbered:
            self.number(message)
        if message.text or message.file:
            self.messages.append(message)
            self.announce(message)

    def append_ephemeral(self, message: Message) -> None:
        # The lowest free id, so that a bot which keeps an old one soon meets its reuse.
        message.ephemeral_id = next(n for n in itertools.count(1) if n not in self._by_ephemeral_id)
        self._by_ephemeral_id[message.ephemeral_id] = message
        if message.delivered:
            self.ephemeral.append(message)
            self.announce(message)

    def delete(self, message: Message) -> None:
        message.deleted = True
        self._by_id.pop(message.id, None)
        self._by_ephemeral_id.pop(message.ephemeral_id, None)
        if message.delivered and (message.text or message.file):
            listed = self.ephemeral if message.receiver else self.messages
            del listed[bisect_left(listed, message.serial, key=_serial)]
            self.announce(message)

    def announce(self, message: Message) -> None:
        for watcher in self._watchers:
            watcher(message)

    async def wait_for(
        self,
        matches: Callable[[Message], object],
        timeout: float = 10,
        after: Message | None = None,
        receiver: User | None = None,
    ) -> Message:
        """The bot's newest matching message, or else the first that is sent or edited to match.

        With a `receiver`, it is one of the ephemeral messages for them.
        """

        def listed() -> list[Message]:
            return self.ephemeral_for(receiver) if receiver else self.messages

        for message in _newest_first(listed(), after):
            if message.from_bot and matches(message):
                return message
        found: asyncio.Future[Message] = asyncio.get_running_loop().create_future()

        def watch(message: Message) -> None:
            if found.done() or message.deleted or (after and message.serial <= after.serial):
                return
            try:
                if message.from_bot and message.receiver is receiver and matches(message):
                    found.set_result(message)
            except Exception as error:  # It belongs to the waiter, not to the bot's call.
                found.set_exception(error)

        self._watchers.add(watch)
        try:
            async with asyncio.timeout(timeout):
                return await found
        except TimeoutError:
            last = "\n".join(map(repr, listed()[-MESSAGES_SHOWN_ON_TIMEOUT:])) or "(nothing)"
            raise TimeoutError(f"no such message in {timeout} s. The chat ends:\n{last}") from None
        finally:
            self._watchers.discard(watch)

    async def wait_for_button(
        self,
        label: str,
        timeout: float = 10,
        after: Message | None = None,
        receiver: User | None = None,
    ) -> Message:
        return await self.wait_for(lambda each: each.has_button(label), timeout, after, receiver)


def _newest_first(messages: Sequence[Message], after: Message | None) -> Iterator[Message]:
    floor = after.serial if after else 0
    return itertools.takewhile(lambda message: message.serial > floor, reversed(messages))
