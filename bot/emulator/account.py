"""What all of the bot's chats share: the bot itself, the people, the time and the updates."""

import itertools
from collections.abc import Callable
from dataclasses import dataclass

from bot.emulator.pacing import Pace
from bot.emulator.tap import OpenTaps
from bot.emulator.updates import UpdateQueue
from bot.emulator.user import User
from bot.emulator.waiting import Changes

BOT_ID = 4_000_000_001
# Real ids no longer fit in 32 bits, so none of ours does.
FIRST_ID = 5_000_000_001


@dataclass(slots=True)
class EphemeralRules:
    """What differs between servers, or is not known, about messages that one member alone sees."""

    supported: bool = True
    """If not, as on an older server, a send goes to the whole group and the other methods 404."""
    delivered: bool = True
    """If not, sends and edits succeed, and their receiver sees nothing of them."""
    paced: bool = True
    """Whether sends and edits count towards the group's allowance, when pacing is on."""
    taps_name_chat: bool = True
    """If not, the message in a tap on one has no `chat`."""
    replies_name_message: bool = True
    """If not, a reply to one has no `reply_to_message`."""


class Account:
    def __init__(
        self, clock: Callable[[], float], pacing: bool, privacy_mode: bool, answer_window: float
    ) -> None:
        self.clock = clock
        self.pacing = pacing
        self.privacy_mode = privacy_mode
        self.username = "onuw_emulated_bot"
        self.main_app_url: str | None = None
        """The Mini App that the operator has registered with @BotFather."""
        self.bot = User(BOT_ID, "Werewolf", username=self.username, is_bot=True)
        self.users = {BOT_ID: self.bot}
        self.changes = Changes()
        self.updates = UpdateQueue(clock, self.changes.announce)
        self.taps = OpenTaps(clock, answer_window)
        self.pace = Pace(clock)
        self.ephemeral = EphemeralRules()
        self.message_ids = itertools.count(1)
        self._clock_to_date = 0.0
        self._ids = itertools.count(FIRST_ID)

    def date(self) -> int:
        """The Unix time at Telegram, which a jump of the host's clock does not move."""
        return int(self._clock_to_date + self.clock())

    def next_id(self) -> int:
        return next(self._ids)

    def user(
        self,
        name: str,
        language: str | None = "en",
        last_name: str | None = None,
        username: str | None = None,
        is_bot: bool = False,
    ) -> User:
        user = User(self.next_id(), name, language, last_name, username, is_bot)
        self.users[user.id] = user
        return user
