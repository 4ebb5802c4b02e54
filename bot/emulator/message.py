"""A message as people see it, and as the Bot API describes it."""

from __future__ import annotations

import itertools
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Protocol

from bot.emulator.account import Account
from bot.emulator.keyboard import Button, Keyboard, buttons_labelled
from bot.emulator.params import File
from bot.emulator.tap import Tap
from bot.emulator.user import User
from bot.emulator.wire import Json

_serials = itertools.count(1)


class Place(Protocol):
    """What a message needs of its chat."""

    telegram: Account
    id: int
    forum: bool
    members: set[User]

    @property
    def kind(self) -> str: ...

    def say(
        self,
        user: User,
        text: str,
        topic: int | None,
        *,
        reply_to: Message,
        mentions: Iterable[User],
    ) -> Message: ...

    def announce(self, message: Message) -> None: ...

    def delete(self, message: Message) -> None: ...

    def topic_opening(self, topic: int) -> Json: ...

    def to_json(self) -> Json: ...


@dataclass(eq=False, repr=False, slots=True)
class Message:
    """With a file, `text` is the caption. `html` is the source as the bot sent it.

    `serial` orders all messages. `id` is the bot's, and is 0 for an ephemeral message and for talk
    in a basic group that never reached the bot. `notified` is whom a message of the bot called.
    """

    chat: Place
    sender: User
    text: str = ""
    html: str = ""
    entities: list[Json] = field(default_factory=list)
    keyboard: Keyboard = field(default_factory=list)
    topic: int | None = None
    reply_to: Message | None = None
    file: File | None = None
    silent: bool = False
    other_fields: Json = field(default_factory=dict)
    receiver: User | None = None
    replaces: Message | None = None
    delivered: bool = True
    notified: list[User] = field(default_factory=list)
    id: int = 0
    ephemeral_id: int = 0
    serial: int = field(init=False)
    date: int = field(init=False)
    edit_date: int | None = None
    edits: int = 0
    deleted: bool = False
    update_id: int | None = None

    def __post_init__(self) -> None:
        self.serial = next(_serials)
        self.date = self.chat.telegram.date()

    @property
    def from_bot(self) -> bool:
        return self.sender is self.chat.telegram.bot

    @property
    def thread(self) -> Message | None:
        """The start of its chain of replies, such as the channel post that it comments on."""
        start = self.reply_to
        while start and start.reply_to:
            start = start.reply_to
        return start

    @property
    def times(self) -> list[int]:
        """The Unix time of each `<tg-time>` in it."""
        return [each["unix_time"] for each in self.entities if each["type"] == "date_time"]

    @property
    def buttons(self) -> list[Button]:
        return [button for row in self.keyboard for button in row]

    def button(self, label: str) -> Button:
        matches = buttons_labelled(self.buttons, label)
        if len({button.text for button in matches}) != 1:
            problem = "more than one button" if matches else "no button"
            raise LookupError(f"{problem} {label!r} in {[button.text for button in self.buttons]}")
        return matches[0]

    def has_button(self, label: str) -> bool:
        return bool(buttons_labelled(self.buttons, label))

    def tap(self, user: User, label: str) -> Tap:
        data = self.button(label).data
        if data is None:
            raise LookupError(f"the button {label!r} is a link, and sends the bot nothing")
        return self.tap_data(user, data)

    def tap_data(
        self, user: User, data: str, inaccessible: bool = False, without_message: bool = False
    ) -> Tap:
        """Taps with any data, whether or not a button carries it."""
        chat, telegram = self.chat, self.chat.telegram
        if self.receiver not in (None, user):
            raise LookupError(f"{user.name} cannot see {self!r}")
        chat.members.add(user)
        tap = telegram.taps.open(str(telegram.next_id()), data, chat.id, user.id, self.id)
        query = {"id": tap.id, "from": user.to_json(), "chat_instance": str(chat.id), "data": data}
        if inaccessible:
            query["message"] = {"chat": chat.to_json(), "message_id": self.id, "date": 0}
        elif not without_message:
            query["message"] = described = self.to_json()
            if self.receiver and not telegram.ephemeral.taps_name_chat:
                del described["chat"]
        tap.update_id = telegram.updates.add("callback_query", query, lane=user.id)
        return tap

    def reply(self, user: User, text: str, mentions: Iterable[User] = ()) -> Message:
        return self.chat.say(user, text, self.topic, reply_to=self, mentions=mentions)

    def vanish(self) -> None:
        """Takes it off every screen, as a deletion does, or an app's restart if it is ephemeral."""
        self.chat.delete(self)

    def mark_edited(self) -> None:
        self.edits += 1
        self.edit_date = self.chat.telegram.date()
        if self.delivered:
            self.chat.announce(self)

    def to_json(self, with_reply: bool = True) -> Json:
        message = {
            "message_id": self.id,
            "from": self.sender.to_json(),
            "chat": self.chat.to_json(),
            "date": self.date,
            **self.other_fields,
        }
        if self.receiver:
            message["receiver_user"] = self.receiver.to_json()
            message["ephemeral_message_id"] = self.ephemeral_id
        if self.edit_date:
            message["edit_date"] = self.edit_date
        if self.text:
            message["caption" if self.file else "text"] = self.text
        if self.entities:
            message["caption_entities" if self.file else "entities"] = self.entities
        if self.keyboard:
            rows = [[button.to_json() for button in row] for row in self.keyboard]
            message["reply_markup"] = {"inline_keyboard": rows}
        if self.topic:
            message |= {"message_thread_id": self.topic, "is_topic_message": True}
        elif self.chat.kind == "supergroup" and not self.chat.forum and (thread := self.thread):
            message["message_thread_id"] = thread.id
        if with_reply and self.reply_to and not self.reply_to.deleted:
            message["reply_to_message"] = self.reply_to.to_json(with_reply=False)
        elif with_reply and self.topic:
            # In a topic, what replies to nothing comes as a reply to the topic's opening.
            message["reply_to_message"] = self.chat.topic_opening(self.topic)
        return message

    def __repr__(self) -> str:
        place = f"(to {self.receiver.name} alone)" if self.receiver else f"#{self.id}"
        file = f" <{self.file.kind} {self.file.name}>" if self.file else ""
        labels = "".join(f" [{button.text}]" for button in self.buttons)
        return f"{place} {self.sender.name}: {self.text!r}{file}{labels}"
