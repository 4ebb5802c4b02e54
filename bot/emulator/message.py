"""A message as people see it, and as the Bot API describes it."""

from __future__ import annotations

import time
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from bot.emulator.keyboard import Button, Keyboard, buttons_labelled
from bot.emulator.params import File
from bot.emulator.tap import Tap
from bot.emulator.user import User
from bot.emulator.wire import Json

if TYPE_CHECKING:
    from bot.emulator.chat import Chat


@dataclass(eq=False, repr=False, slots=True)
class Message:
    """With a file, `text` is the caption. `html` is the source as the bot sent it."""

    id: int
    chat: Chat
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
    date: int = field(default_factory=lambda: int(time.time()))
    edit_date: int | None = None
    edits: int = 0
    deleted: bool = False
    update_id: int | None = None

    @property
    def from_bot(self) -> bool:
        return self.sender is self.chat.telegram.bot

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
        chat.members.add(user)
        tap = telegram.taps.open(str(telegram.next_id()), data, chat.id)
        query = {"id": tap.id, "from": user.to_json(), "chat_instance": str(chat.id), "data": data}
        if inaccessible:
            query["message"] = {"chat": chat.to_json(), "message_id": self.id, "date": 0}
        elif not without_message:
            query["message"] = self.to_json()
        tap.update_id = telegram.updates.add("callback_query", query, lane=user.id)
        return tap

    def mark_edited(self) -> None:
        self.edits += 1
        self.edit_date = int(time.time())
        self.chat.announce(self)

    def to_json(self, with_reply: bool = True) -> Json:
        message = {
            "message_id": self.id,
            "from": self.sender.to_json(),
            "chat": self.chat.to_json(),
            "date": self.date,
            **self.other_fields,
        }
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
        elif self.reply_to and self.chat.kind == "supergroup" and not self.chat.forum:
            message["message_thread_id"] = self._start_of_reply_chain().id
        if with_reply and self.reply_to and not self.reply_to.deleted:
            message["reply_to_message"] = self.reply_to.to_json(with_reply=False)
        return message

    def _start_of_reply_chain(self) -> Message:
        message = self
        while message.reply_to:
            message = message.reply_to
        return message

    def __repr__(self) -> str:
        file = f" <{self.file.kind} {self.file.name}>" if self.file else ""
        labels = "".join(f" [{button.text}]" for button in self.buttons)
        return f"#{self.id} {self.sender.name}: {self.text!r}{file}{labels}"
