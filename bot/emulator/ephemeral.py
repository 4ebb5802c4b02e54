"""Messages that one member of a group alone sees: who may send one, and finding one again.

Telegram does not publish its words for these refusals, so a bot must not match on them.
"""

from typing import NamedTuple

from bot.emulator.access import reachable_chat
from bot.emulator.chat import Chat
from bot.emulator.message import Message
from bot.emulator.params import optional, required
from bot.emulator.state import Telegram
from bot.emulator.user import User
from bot.emulator.wire import Json, impossible, malformed, unknown_method

LONGEST_EDIT = 1024


class Address(NamedTuple):
    receiver: User | None = None
    replaces: Message | None = None


def read_address(chat: Chat, params: Json) -> Address:
    """Whom a send is for. It has no receiver when the whole chat will see it."""
    telegram = chat.telegram
    if not telegram.ephemeral.supported:
        return Address()
    if (asked := optional(params, "ephemeral_message_parameters", dict)) is None:
        return Address()
    if chat.kind == "private":
        raise malformed("ephemeral messages can be sent only to groups")
    receiver = telegram.users.get(required(asked, "receiver_user_id", int))
    if receiver is None or receiver not in chat.members:
        raise impossible("USER_NOT_PARTICIPANT")
    query_id = optional(asked, "callback_query_id", str)
    replace = optional(asked, "replace_callback_query_message", bool)
    if not query_id:
        if replace or chat.bot_status != "administrator":
            raise malformed("an ephemeral message needs the id of its receiver's tap")
        return Address(receiver)
    if not (tap := telegram.taps.recent(query_id)):
        raise impossible("query is too old and response timeout expired or query ID is invalid")
    if (tap.user_id, tap.chat_id) != (receiver.id, chat.id):
        raise malformed("the tap is not this receiver's, or not from this chat")
    if not replace:
        return Address(receiver)
    if not (tapped := chat.message(tap.message_id)):
        raise malformed("an ephemeral message can replace only an ordinary message")
    return Address(receiver, tapped)


def addressed_message(telegram: Telegram, params: Json, verb: str) -> Message:
    if not telegram.ephemeral.supported:
        raise unknown_method(bots_fault=False)
    chat = reachable_chat(telegram, params, even_if_upgraded=True)
    receiver_id = required(params, "receiver_user_id", int)
    message = chat.ephemeral_message(required(params, "ephemeral_message_id", int))
    if not (message and message.receiver and message.receiver.id == receiver_id):
        raise impossible(f"message to {verb} not found")
    return message
