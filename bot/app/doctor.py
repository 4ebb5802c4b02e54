"""Checks of the set-up, each with its cure."""

from collections.abc import AsyncIterator

from telegram import Bot
from telegram.error import BadRequest, InvalidToken

from bot.app.finding import Finding
from bot.app.store_check import damage_findings
from bot.app.table_check import address_finding, main_app_finding
from bot.delivery.api import connect
from bot.delivery.failures import will_pass
from bot.delivery.retries import retry
from bot.intake.webhook import set_webhook
from bot.replay.formats import missing_fonts
from bot.runtime.config import Config, ConfigError
from bot.runtime.logs import reason
from eventstore.log.records import CHECK_THE_STORE
from eventstore.stores.opening import open_store
from eventstore.stores.port import RecordKind, StoreDamaged, StoreUnavailable

REJECTED_TOKEN = "TELEGRAM_BOT_TOKEN was rejected by Telegram; get a new one from @BotFather"
_ATTEMPTS = 3


async def findings(
    config: Config, chat: int | None = None, *, whole_store: bool = False
) -> AsyncIterator[Finding]:
    for slip in config.unused:
        yield Finding(False, slip)
    try:
        async with connect(config.required_token, config.api_url, config.proxy) as bot:
            yield Finding(True, f"the token works, for @{(await bot.get_me()).username}")
            async for finding in bot_findings(config, bot):
                yield finding
            if config.webhook_url and not (await bot.get_webhook_info()).url:
                yield await _try_webhook(bot, config.webhook_url)
            if config.app_url:
                yield await address_finding(config, config.app_url)
            if chat is not None:
                from bot.app.chat_check import chat_findings  # A running bot does not load Pillow.

                if config.allowed_chats and chat not in config.allowed_chats:
                    yield Finding(False, f"ONUW_ALLOWED_CHATS does not list {chat}")
                for finding in await chat_findings(bot, chat):
                    yield finding
    except ConfigError as missing:
        # A store can be checked where the token is not kept, such as a restored copy.
        only_the_store = whole_store and chat is None and not config.token
        yield Finding(False, str(missing), optional=only_the_store)
    except InvalidToken:
        yield Finding(False, REJECTED_TOKEN)
    except Exception as error:
        yield Finding(False, f"ONUW_API_URL does not answer ({reason(error)})")
    async for finding in _store_findings(config, whole_store):
        yield finding
    if packages := missing_fonts():
        yield Finding(
            False,
            "fonts are missing, so the replay's picture spells some names or emblems in plain "
            f"letters; install Noto (on Debian: apt install {' '.join(packages)})",
            optional=True,
        )


async def bot_findings(config: Config, bot: Bot) -> AsyncIterator[Finding]:
    if bot.can_read_all_group_messages:
        yield Finding(True, "privacy mode is off, so the bot hears plain claims and dot commands")
    else:
        yield Finding(
            False,
            "privacy mode is on, so buttons, replies and the menu work, but plain claims and dot "
            "commands need the bot to be an admin of the group; or send /setprivacy to "
            "@BotFather, and add the bot to the group again",
            optional=True,
        )
    if config.app_url:
        yield main_app_finding(bot, config.app_url)
    webhook = await bot.get_webhook_info()
    if webhook.url and webhook.url != config.webhook_url:
        yield Finding(False, "a stale webhook is set for this token; onuw run replaces it")
    elif webhook.url and webhook.last_error_message and webhook.pending_update_count:
        yield Finding(
            False, f"Telegram cannot deliver to the webhook: {webhook.last_error_message}"
        )
    else:
        yield Finding(True, "no stale webhook")


async def _try_webhook(bot: Bot, url: str) -> Finding:
    """Only the server knows which addresses it takes: a self-hosted one may take any port."""
    try:
        await retry(lambda: set_webhook(bot, url), attempts=_ATTEMPTS, when=will_pass)
    except BadRequest as error:
        return Finding(False, f"Telegram refuses ONUW_WEBHOOK_URL: {reason(error)}")
    await retry(bot.delete_webhook, attempts=_ATTEMPTS, when=will_pass)
    return Finding(True, "Telegram takes ONUW_WEBHOOK_URL")


async def _store_findings(config: Config, whole: bool) -> AsyncIterator[Finding]:
    store = open_store(config.redis_url, config.data_dir, config.min_replicas)
    try:
        config.check_data_dir()
        try:
            await store.get(RecordKind.META, ["doctor"])
        except StoreDamaged as damage:
            yield Finding(False, f"{damage}; {CHECK_THE_STORE}")
        warnings, caveats = await store.warnings(), await store.caveats()
        for warning in warnings:
            yield Finding(False, warning)
        for caveat in caveats:
            yield Finding(False, caveat, optional=True)
        if not warnings:
            yield Finding(True, f"the store {'answers' if caveats else 'is durable'}: {store.name}")
        if whole:
            async for finding in damage_findings(store):
                yield finding
    except (ConfigError, StoreUnavailable, StoreDamaged) as outage:
        yield Finding(False, str(outage))
    finally:
        await store.close()
