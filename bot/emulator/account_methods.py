"""The methods about the bot itself: who it is, how it hears, its menu and its chats."""

import re
from collections.abc import Awaitable

from telegram.constants import BotCommandLimit, BotCommandScopeType, BotDescriptionLimit

from bot.emulator.access import reachable_chat
from bot.emulator.membership import chat_member
from bot.emulator.params import optional, required
from bot.emulator.state import Telegram
from bot.emulator.updates import LARGEST_BATCH
from bot.emulator.webhook import Webhook, check_webhook
from bot.emulator.wire import Json, conflict, impossible, malformed, too_fast

COMMAND_NAME = re.compile(r"[a-z0-9_]{1,32}")
LANGUAGE_CODE = re.compile(r"([a-z]{2})?")
DEFAULT_CONNECTIONS = 40
MOST_CONNECTIONS = 100
SECONDS_BETWEEN_WEBHOOKS = 1
GIFT_TYPES = (
    "gifts_from_channels", "limited_gifts", "premium_subscription", "unique_gifts",
    "unlimited_gifts",
)  # fmt: skip


def get_me(telegram: Telegram, params: Json) -> Json:
    return telegram.bot.to_json() | {
        "can_join_groups": True,
        "can_read_all_group_messages": not telegram.privacy_mode,
        "supports_inline_queries": False,
        "has_main_web_app": bool(telegram.main_app_url),
    }


def get_updates(telegram: Telegram, params: Json) -> Awaitable[list[Json]]:
    if telegram.webhook:
        raise conflict(
            "can't use getUpdates method while webhook is active;"
            " use deleteWebhook to delete the webhook first"
        )
    _remember_allowed_updates(telegram, params)
    timeout = params.get("timeout")
    return telegram.updates.poll(
        offset=optional(params, "offset", int) or 0,
        limit=optional(params, "limit", int) or LARGEST_BATCH,
        timeout=timeout if isinstance(timeout, float) else optional(params, "timeout", int) or 0,
    )


def set_webhook(telegram: Telegram, params: Json) -> bool:
    url = optional(params, "url", str)
    if not url:
        return delete_webhook(telegram, params)
    if telegram.clock() < telegram.webhook_asked_at + SECONDS_BETWEEN_WEBHOOKS:
        # A bot that has just restarted cannot know of the earlier call.
        raise too_fast(SECONDS_BETWEEN_WEBHOOKS, bots_fault=False)
    telegram.webhook_asked_at = telegram.clock()
    secret = optional(params, "secret_token", str) or ""
    check_webhook(url, secret)
    connections = optional(params, "max_connections", int) or DEFAULT_CONNECTIONS
    connections = min(max(connections, 1), MOST_CONNECTIONS)
    _remember_allowed_updates(telegram, params)
    old, wanted = telegram.webhook, (url, secret, connections)
    is_same = old and (old.url, old.secret, old.max_connections) == wanted
    if is_same and not optional(params, "drop_pending_updates", bool):
        return True
    delete_webhook(telegram, params)
    telegram.updates.end_poll(conflict("terminated by setWebhook request"))
    telegram.webhook = Webhook(
        telegram.updates, url, secret, connections, telegram.changes.announce, telegram.date
    )
    return True


def delete_webhook(telegram: Telegram, params: Json) -> bool:
    drop_pending = optional(params, "drop_pending_updates", bool)
    telegram.stop_webhook()
    if drop_pending:
        telegram.updates.pending.clear()
    return True


def get_webhook_info(telegram: Telegram, params: Json) -> Json:
    info = {"url": "", "has_custom_certificate": False, "pending_update_count": telegram.pending}
    if webhook := telegram.webhook:
        info |= {"url": webhook.url, "max_connections": webhook.max_connections}
        info |= webhook.last_error
    if telegram.updates.allowed:
        info["allowed_updates"] = telegram.updates.allowed
    return info


def set_my_commands(telegram: Telegram, params: Json) -> bool:
    commands = optional(params, "commands", list) or []
    if len(commands) > BotCommandLimit.MAX_COMMAND_NUMBER:
        raise malformed("BOT_COMMANDS_TOO_MUCH")
    menu = dict(map(_menu_entry, commands))
    telegram.commands[_scope_name(telegram, params), _language(params)] = menu
    return True


def get_my_description(telegram: Telegram, params: Json) -> Json:
    return {"description": telegram.descriptions.get(_language(params), "")}


def set_my_description(telegram: Telegram, params: Json) -> bool:
    text = optional(params, "description", str) or ""
    if len(text) > BotDescriptionLimit.MAX_DESCRIPTION_LENGTH:
        raise malformed("BOT_DESC_INVALID")
    telegram.descriptions[_language(params)] = text
    return True


def get_my_short_description(telegram: Telegram, params: Json) -> Json:
    return {"short_description": telegram.short_descriptions.get(_language(params), "")}


def set_my_short_description(telegram: Telegram, params: Json) -> bool:
    text = optional(params, "short_description", str) or ""
    if len(text) > BotDescriptionLimit.MAX_SHORT_DESCRIPTION_LENGTH:
        raise malformed("BOT_SHARETEXT_INVALID")
    telegram.short_descriptions[_language(params)] = text
    return True


def get_chat(telegram: Telegram, params: Json) -> Json:
    return reachable_chat(telegram, params).to_json() | {
        "accent_color_id": 0,
        "max_reaction_count": 11,
        "accepted_gift_types": dict.fromkeys(GIFT_TYPES, False),
    }


def get_chat_member(telegram: Telegram, params: Json) -> Json:
    chat = reachable_chat(telegram, params)
    user = telegram.users.get(required(params, "user_id", int))
    if user is None:
        raise impossible("user not found")
    return chat.member_json(user, chat.status_of(user))


def get_chat_administrators(telegram: Telegram, params: Json) -> list[Json]:
    chat = reachable_chat(telegram, params)
    if chat.kind == "private":
        raise malformed("there are no administrators in the private chat")
    admins = [*chat.admins, telegram.bot] if chat.bot_status == "administrator" else chat.admins
    return [chat_member(admin, chat.status_of(admin)) for admin in admins]


def leave_chat(telegram: Telegram, params: Json) -> bool:
    chat = reachable_chat(telegram, params)
    if chat.kind == "private":
        raise malformed("chat member status can't be changed in private chats")
    chat.set_bot_status("left", by=telegram.bot)
    return True


def _remember_allowed_updates(telegram: Telegram, params: Json) -> None:
    allowed = optional(params, "allowed_updates", list)
    if allowed is not None:
        telegram.updates.allowed = allowed


def _language(params: Json) -> str:
    language = optional(params, "language_code", str) or ""
    if not LANGUAGE_CODE.fullmatch(language):
        raise malformed("invalid language code specified")
    return language


def _menu_entry(entry: object) -> tuple[str, str]:
    if not isinstance(entry, dict):
        raise malformed("can't parse BotCommand: expected an Object")
    command = required(entry, "command", str).removeprefix("/")
    description = required(entry, "description", str).strip()
    if not COMMAND_NAME.fullmatch(command):
        raise malformed("BOT_COMMAND_INVALID")
    if not 0 < len(description) <= BotCommandLimit.MAX_DESCRIPTION:
        raise malformed("BOT_COMMAND_DESCRIPTION_INVALID")
    return command, description


def _scope_name(telegram: Telegram, params: Json) -> str:
    scope = optional(params, "scope", dict) or {"type": "default"}
    name = required(scope, "type", str)
    if name not in list(BotCommandScopeType):
        raise malformed("can't parse BotCommandScope: Unsupported type specified")
    if name == BotCommandScopeType.CHAT_MEMBER:
        return f"{name}:{reachable_chat(telegram, scope).id}:{required(scope, 'user_id', int)}"
    return f"{name}:{reachable_chat(telegram, scope).id}" if name.startswith("chat") else name
