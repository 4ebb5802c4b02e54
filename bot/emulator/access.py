"""Whether the bot may reach a chat, and post in it."""

from bot.emulator.chat import GENERAL_TOPIC, Chat
from bot.emulator.message import Place
from bot.emulator.params import File, required
from bot.emulator.state import Telegram
from bot.emulator.user import User
from bot.emulator.wire import Json, forbidden, impossible, malformed


def reachable_chat(telegram: Telegram, params: Json, even_if_upgraded: bool = False) -> Chat:
    chat_id = required(params, "chat_id", int)
    if chat_id in telegram.users:
        chat = telegram.private(telegram.users[chat_id])
    elif chat_id in telegram.chats:
        chat = telegram.chats[chat_id]
    else:
        raise malformed("chat not found")
    if chat.upgraded_to and not even_if_upgraded:
        reason = "group chat was upgraded to a supergroup chat"
        raise impossible(reason, migrate_to_chat_id=chat.upgraded_to.id)
    is_private = chat.kind == "private"
    if chat.bot_status == "kicked":
        kicked = f"bot was kicked from the {chat.kind} chat"
        raise forbidden("bot was blocked by the user" if is_private else kicked)
    if chat.bot_status == "left":
        left = f"bot is not a member of the {chat.kind} chat"
        raise forbidden("bot can't initiate conversation with a user" if is_private else left)
    return chat


def check_may_post(chat: Chat, topic: int | None, file: File | None) -> None:
    if chat.refusal:
        raise impossible(chat.refusal)
    no_media = file and not chat.allows_media and chat.bot_status != "administrator"
    if no_media or chat.bot_status == "restricted":
        what = f"{file.kind}s" if file else "text messages"
        raise impossible(f"not enough rights to send {what} to the chat")
    if (topic or GENERAL_TOPIC) in chat.closed_topics:
        raise impossible("TOPIC_CLOSED")


def spend_pace(chat: Place, receiver: User | None) -> None:
    telegram = chat.telegram
    if telegram.pacing and (receiver is None or telegram.ephemeral.paced):
        telegram.pace.spend(chat.id, is_group=chat.kind != "private")


def topic_of_thread(chat: Chat, thread: int) -> int | None:
    """Outside a forum, a thread is no topic but a chain of replies, which only a reply joins."""
    if thread in chat.topics and thread != GENERAL_TOPIC:
        return thread
    if thread in chat.former_topics:
        raise impossible("message thread not found")
    if chat.kind == "supergroup" and not chat.forum and chat.message(thread):
        return None
    raise malformed("message thread not found")
