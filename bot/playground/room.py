"""The playground's group and its people, and how the page is told of them."""

from itertools import chain

from bot.emulator import Chat, Emulator, Message, User
from bot.emulator.wire import Json

MOST_PEOPLE = 24
MOST_MESSAGES_SHOWN = 300


class Room:
    def __init__(self, telegram: Emulator) -> None:
        self.telegram = telegram
        self.host = telegram.user("Guest")
        self.people = {self.host.id: self.host}
        self.group = telegram.group("Game night", admins=[self.host], supergroup=True)

    def open(self, language: str) -> None:
        """The first visitor gives the language. Until then no lobby waits, so none runs out."""
        if not self.group.messages:
            self.host.language = language
            self.group.say(self.host, "/onww")

    def add_person(self, name: str) -> User:
        person = self.telegram.user(name, self.host.language)
        self.people[person.id] = person
        self.group.join(person)
        return person

    def chats_of(self, person: User) -> dict[int, Chat]:
        return {chat.id: chat for chat in (self.group, self.telegram.private(person))}

    def recent_messages(self) -> list[Message]:
        chats = self.telegram.chats.values()
        recent = (chat.messages[-MOST_MESSAGES_SHOWN:] + chat.ephemeral for chat in chats)
        return sorted(chain.from_iterable(recent), key=lambda message: message.serial)

    def menu(self, person: User, chat: Chat) -> dict[str, str]:
        """The commands that the bot registered, from the narrowest scope and language."""
        narrow = "all_private_chats" if chat.kind == "private" else "all_group_chats"
        for scope in (narrow, "default"):
            for language in ((person.language or "").partition("-")[0], ""):
                if menu := self.telegram.commands.get((scope, language)):
                    return menu
        return {}

    def to_json(self) -> Json:
        return {
            "group": {"id": self.group.id, "title": self.group.title},
            "bot": {"name": self.telegram.bot.name, "username": self.telegram.username},
            "people": [{"id": person.id, "name": person.name} for person in self.people.values()],
        }


def shown(message: Message) -> Json:
    """The Bot API's form, with what only a client needs."""
    described = message.to_json() | {
        "serial": message.serial,
        "deleted": message.deleted,
        "notified": [user.id for user in message.notified],
        "replaces": message.replaces and message.replaces.serial,
        "replies_to": message.reply_to and message.reply_to.serial,
    }
    if message.file:
        query = f"?ephemeral={message.ephemeral_id}" if message.receiver else ""
        described["file_url"] = f"/files/{message.chat.id}/{message.id}{query}"
    return described
