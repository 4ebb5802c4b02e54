"""The commands and mentions in what a person types, and whom the bot's mentions notify."""

import re
from collections.abc import Iterable

from bot.emulator.formatting import place
from bot.emulator.message import Message
from bot.emulator.user import User
from bot.emulator.wire import Json

COMMAND = re.compile(r"(?<![\w/<>])/[A-Za-z0-9_]{1,64}(?:@[A-Za-z0-9_]{3,32})?(?![\w/<>])")
USERNAME = re.compile(r"(?<!\w)@[A-Za-z0-9_]{3,32}(?!\w)")
MOST_MENTIONS_THAT_NOTIFY = 5


def typed_entities(text: str, mentions: Iterable[User] = ()) -> list[Json]:
    """Each of `mentions` is linked where the text next has their first name."""
    entities = [
        {"type": kind} | place(text, *hit.span())
        for kind, pattern in (("bot_command", COMMAND), ("mention", USERNAME))
        for hit in pattern.finditer(text)
    ]
    end = 0
    for user in mentions:
        if (start := text.find(user.name, end)) < 0:
            raise ValueError(f"{text!r} does not name {user.name}")
        end = start + len(user.name)
        entities.append({"type": "text_mention", "user": user.to_json()} | place(text, start, end))
    return sorted(entities, key=lambda entity: entity["offset"])


def notified_by(message: Message) -> list[User]:
    chat = message.chat
    if message.silent:
        return []
    if chat.kind == "private":
        return [chat.telegram.users[chat.id]]
    mentioned = [
        (entity["offset"], chat.telegram.users.get(entity["user"]["id"]))
        for entity in message.entities
        if entity["type"] == "text_mention"
    ]
    for hit in USERNAME.finditer(message.text):
        named = (user for user in chat.members if f"@{user.username}".lower() == hit[0].lower())
        mentioned.append((place(message.text, *hit.span())["offset"], next(named, None)))
    first = sorted(mentioned, key=lambda mention: mention[0])[:MOST_MENTIONS_THAT_NOTIFY]
    return list(dict.fromkeys(user for _, user in first if user and user in chat.members))
