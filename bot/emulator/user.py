"""People, bots, and the shared stand-ins for senders who hide."""

from dataclasses import dataclass

from bot.emulator.wire import Json


@dataclass(eq=False, slots=True)
class User:
    id: int
    name: str
    language: str | None = None
    last_name: str | None = None
    username: str | None = None
    is_bot: bool = False

    def to_json(self) -> Json:
        user: Json = {"id": self.id, "is_bot": self.is_bot, "first_name": self.name}
        if self.last_name:
            user["last_name"] = self.last_name
        if self.username:
            user["username"] = self.username
        if self.language:
            user["language_code"] = self.language
        return user


ANONYMOUS_ADMIN = User(1087968824, "Group", username="GroupAnonymousBot", is_bot=True)
POSTING_AS_CHANNEL = User(136817688, "Channel", username="Channel_Bot", is_bot=True)
LINKED_CHANNEL = User(777000, "Telegram")
