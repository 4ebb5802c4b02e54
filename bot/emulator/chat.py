"""A group or a private chat, and what people can do in it."""

from __future__ import annotations

import time
from collections.abc import Iterable
from html import escape
from typing import TYPE_CHECKING, Literal

from bot.emulator.formatting import COMMAND, command_entities
from bot.emulator.history import History
from bot.emulator.membership import Status, chat_member
from bot.emulator.message import Message
from bot.emulator.user import ANONYMOUS_ADMIN, LINKED_CHANNEL, POSTING_AS_CHANNEL, User
from bot.emulator.wire import Json

if TYPE_CHECKING:
    from bot.emulator.emulator import Emulator

GENERAL_TOPIC = 1
CHANNEL = {"id": -1009999999999, "type": "channel", "title": "Channel"}


class Chat(History):
    def __init__(
        self,
        telegram: Emulator,
        chat_id: int,
        kind: Literal["private", "group", "supergroup"],
        title: str,
        forum: bool = False,
        admins: Iterable[User] = (),
    ) -> None:
        super().__init__()
        self.telegram = telegram
        self.id = chat_id
        self.kind = kind
        self.title = title
        self.forum = forum
        self.admins = list(admins)
        self.members = set(self.admins)
        self.bot_status: Status = "left" if kind == "private" else "member"
        self.topics = {GENERAL_TOPIC} if forum else set()
        self.closed_topics: set[int] = set()
        self.upgraded_to: Chat | None = None
        self._privacy_mode = telegram.privacy_mode
        self._last_bot_to_post: User | None = None

    def say(
        self,
        user: User,
        text: str,
        topic: int | None = None,
        anonymous: bool = False,
        reply_to: Message | None = None,
        as_channel: bool = False,
    ) -> Message:
        """Posts as `user`. Naming a topic creates it; speaking in private starts the bot."""
        self.members.add(user)
        if self.kind == "private":
            self.bot_status = "member"
        if anonymous:
            return self._post(ANONYMOUS_ADMIN, text, topic, reply_to, sender_chat=self.to_json())
        if as_channel:
            return self._post(POSTING_AS_CHANNEL, text, topic, reply_to, sender_chat=CHANNEL)
        return self._post(user, text, topic, reply_to)

    def channel_post(self, text: str) -> Message:
        """A post of the linked channel, forwarded into the group."""
        return self._post(LINKED_CHANNEL, text, sender_chat=CHANNEL, is_automatic_forward=True)

    def edit_message(self, message: Message, text: str) -> None:
        message.text, message.html, message.entities = text, escape(text), command_entities(text)
        message.mark_edited()
        if self._bot_hears(message):
            self._tell_bot("edited_message", message.to_json())

    def add_bot(self, by: User) -> None:
        self._privacy_mode = self.telegram.privacy_mode
        if self.bot_status != "kicked":
            self.bot_status = "left"
        self.set_bot_status("member", by)
        self._service_message(by, new_chat_members=[self.telegram.bot.to_json()])

    def promote_bot(self, by: User | None = None) -> None:
        self.set_bot_status("administrator", by)

    def mute_bot(self, by: User | None = None) -> None:
        self.set_bot_status("restricted", by)

    def unmute_bot(self, by: User | None = None) -> None:
        self.set_bot_status("member", by)

    def remove_bot(self, by: User | None = None) -> None:
        self.set_bot_status("kicked", by)

    def block(self) -> None:
        self.set_bot_status("kicked", self.telegram.users[self.id])

    def unblock(self) -> None:
        self.set_bot_status("member", self.telegram.users[self.id])

    def set_bot_status(self, status: Status, by: User | None = None) -> None:
        """Also tells the bot. Assign `bot_status` instead to let it find out from an error."""
        change = {
            "chat": self.to_json(),
            "from": (by or self._owner()).to_json(),
            "date": int(time.time()),
            "old_chat_member": chat_member(self.telegram.bot, self.bot_status),
            "new_chat_member": chat_member(self.telegram.bot, status),
        }
        self.bot_status = status
        self._tell_bot("my_chat_member", change)

    def close_topic(self, topic: int) -> None:
        self._service_message(self._owner(), self._use_topic(topic), forum_topic_closed={})
        self.closed_topics.add(topic)

    def reopen_topic(self, topic: int) -> None:
        self.closed_topics.remove(topic)
        self._service_message(self._owner(), self._use_topic(topic), forum_topic_reopened={})

    def upgrade(self) -> Chat:
        if self.kind != "group" or self.upgraded_to:
            raise ValueError("only a basic group can be upgraded, and only once")
        new = self.telegram.group(self.title, admins=self.admins, supergroup=True)
        new.members, new.bot_status = set(self.members), self.bot_status
        new._privacy_mode = self._privacy_mode
        self.upgraded_to = new
        self._service_message(self._owner(), migrate_to_chat_id=new.id)
        new._service_message(
            ANONYMOUS_ADMIN, migrate_from_chat_id=self.id, sender_chat=new.to_json()
        )
        return new

    def status_of(self, user: User) -> Status:
        if user is self.telegram.bot:
            return self.bot_status
        if user in self.admins:
            return "creator" if user is self.admins[0] else "administrator"
        return "member" if user in self.members else "left"

    def append(self, message: Message) -> None:
        if message.sender.is_bot and "sender_chat" not in message.other_fields:
            self._last_bot_to_post = message.sender
        super().append(message)

    def announce(self, message: Message) -> None:
        super().announce(message)
        self.telegram.announce(message)

    def to_json(self) -> Json:
        chat: Json = {"id": self.id, "type": self.kind}
        chat["first_name" if self.kind == "private" else "title"] = self.title
        if self.forum:
            chat["is_forum"] = True
        return chat

    def _post(
        self,
        sender: User,
        text: str,
        topic: int | None = None,
        reply_to: Message | None = None,
        **other_fields: object,
    ) -> Message:
        if self.upgraded_to:
            raise ValueError("this group was upgraded: post in the chat that upgrade() gave")
        message = Message(
            self.next_message_id(),
            self,
            sender,
            text,
            escape(text),
            command_entities(text),
            topic=self._use_topic(topic),
            reply_to=reply_to,
            other_fields=other_fields,
        )
        self.append(message)
        if self._bot_hears(message):
            message.update_id = self._tell_bot("message", message.to_json())
        return message

    def _service_message(self, sender: User, topic: int | None = None, **fields: object) -> None:
        message = Message(self.next_message_id(), self, sender, topic=topic, other_fields=fields)
        self.append(message)
        if self.bot_status not in ("left", "kicked"):
            self._tell_bot("message", message.to_json())

    def _use_topic(self, topic: int | None) -> int | None:
        if topic is None:
            return None
        if not self.forum:
            raise ValueError("only a forum has topics: pass forum=True")
        self.topics.add(topic)
        return None if topic == GENERAL_TOPIC else topic

    def _bot_hears(self, message: Message) -> bool:
        from_a_bot = message.sender.is_bot and "sender_chat" not in message.other_fields
        if from_a_bot or self.bot_status in ("left", "kicked"):
            return False
        if self.kind == "private" or not self._privacy_mode or self.bot_status == "administrator":
            return True
        if message.reply_to and message.reply_to.from_bot:
            return True
        if not (command := COMMAND.match(message.text)):
            return False
        if addressee := command[0].partition("@")[2]:
            return addressee.lower() == self.telegram.username.lower()
        return self._last_bot_to_post is self.telegram.bot

    def _tell_bot(self, kind: str, payload: Json) -> int | None:
        return self.telegram.updates.add(kind, payload, lane=self.id)

    def _owner(self) -> User:
        return self.admins[0] if self.admins else ANONYMOUS_ADMIN

    def __repr__(self) -> str:
        return f"Chat({self.id}, {self.title!r})"
