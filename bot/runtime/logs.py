"""Logging that keeps the token, and the secrets of games in play, out of every line."""

import logging
import re
import textwrap
import traceback
import warnings
from typing import Any

from telegram.error import TelegramError
from telegram.warnings import PTBDeprecationWarning, PTBUserWarning

_LONGEST_REASON = 200


class _Discreet(logging.Formatter):
    def __init__(self, token: str | None) -> None:
        super().__init__("%(asctime)s %(levelname)s %(message)s", "%Y-%m-%d %H:%M:%S")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        if record.exc_info and isinstance(error := record.exc_info[1], TelegramError):
            line = {"msg": f"{record.getMessage()}: {reason(error)}", "args": None}
            record = logging.makeLogRecord(
                vars(record) | line | {"exc_info": None, "exc_text": None}
            )
        return without_token(super().format(record), self._token)

    def formatException(self, exc_info: Any) -> str:  # noqa: N802 - logging's name
        # An exception's message can quote a card, a name or a URL. Its type and place cannot.
        kind, _, trace = exc_info
        return "".join(traceback.format_tb(trace)) + str(kind.__name__)


def reason(error: Exception) -> str:
    """Why a call failed, in one line that is safe to log."""
    if not isinstance(error, TelegramError):
        return f"the reply cannot be read ({type(error).__name__})"
    # Telegram puts any piece of our message, which may be a name or a card, in double quotes.
    text = re.sub(r'".*', '"..."', error.message, flags=re.DOTALL)
    if re.fullmatch(r"\w+_\w+", text):
        return text.upper()  # as Telegram wrote it, before the library changed its case
    text = "".join(c if c.isprintable() else " " for c in text)
    # Only whole words are cut: the log could not recognize half a token.
    return textwrap.shorten(text, _LONGEST_REASON, break_on_hyphens=False, break_long_words=False)


def without_token(text: str, token: str | None) -> str:
    if not token:
        return text
    # The part after the colon is the secret, and it is the same when the token is URL-encoded.
    secret = token.removesuffix("/test").rpartition(":")[2]
    return text.replace(token, "<token>").replace(secret if len(secret) > 7 else token, "<token>")


def set_up_logging(level: str, token: str | None) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_Discreet(token))
    # Libraries stay at warning: below it they log URLs and each call's parameters.
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.getLogger("telegram").setLevel(logging.CRITICAL)
    for ours in ("bot", "eventstore"):
        logging.getLogger(ours).setLevel(level.upper())
    warnings.filterwarnings("ignore", "Please use 'Bot.getUpdates'", PTBUserWarning)
    warnings.filterwarnings("ignore", ".*retry_after", PTBDeprecationWarning)
