"""What has been said in one chat, and waiting for the bot to say more."""

import asyncio
from bisect import bisect_left
from collections.abc import Callable

from bot.emulator.message import Message

MESSAGES_SHOWN_ON_TIMEOUT = 8


class History:
    def __init__(self) -> None:
        self.messages: list[Message] = []
        # Holds service messages too: they are not listed, but can be replied to.
        self._by_id: dict[int, Message] = {}
        self._last_id = 0
        self._watchers: set[Callable[[Message], None]] = set()

    def next_message_id(self) -> int:
        self._last_id += 1
        return self._last_id

    def message(self, message_id: int) -> Message | None:
        return self._by_id.get(message_id)

    def append(self, message: Message) -> None:
        self._by_id[message.id] = message
        if message.text or message.file:
            self.messages.append(message)
            self.announce(message)

    def delete(self, message: Message) -> None:
        if self.message(message.id) is not message:
            raise LookupError(f"this chat does not hold {message!r}")
        del self._by_id[message.id]
        message.deleted = True
        if message.text or message.file:
            del self.messages[bisect_left(self.messages, message.id, key=lambda each: each.id)]
            self.announce(message)

    def announce(self, message: Message) -> None:
        for watcher in self._watchers:
            watcher(message)

    async def wait_for(
        self,
        matches: Callable[[Message], object],
        timeout: float = 10,
        after: Message | None = None,
    ) -> Message:
        """The bot's newest matching message, or else the first that is sent or edited to match."""
        floor = after.id if after else 0
        for message in reversed(self.messages):
            if message.id <= floor:
                break
            if message.from_bot and matches(message):
                return message
        found: asyncio.Future[Message] = asyncio.get_running_loop().create_future()

        def watch(message: Message) -> None:
            if found.done() or message.id <= floor or message.deleted or not message.from_bot:
                return
            try:
                if matches(message):
                    found.set_result(message)
            except Exception as error:  # It belongs to the waiter, not to the bot's call.
                found.set_exception(error)

        self._watchers.add(watch)
        try:
            async with asyncio.timeout(timeout):
                return await found
        except TimeoutError:
            last = "\n".join(map(repr, self.messages[-MESSAGES_SHOWN_ON_TIMEOUT:])) or "(nothing)"
            raise TimeoutError(f"no such message in {timeout} s. The chat ends:\n{last}") from None
        finally:
            self._watchers.discard(watch)

    async def wait_for_button(
        self, label: str, timeout: float = 10, after: Message | None = None
    ) -> Message:
        return await self.wait_for(lambda message: message.has_button(label), timeout, after)
