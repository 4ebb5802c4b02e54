"""What a failed call to Telegram means for us."""

from datetime import timedelta
from enum import StrEnum

from telegram.error import (
    BadRequest,
    ChatMigrated,
    Forbidden,
    InvalidToken,
    NetworkError,
    RetryAfter,
)

from eventstore.concurrency.tasks import STORE_FAILURES

FATAL = (*STORE_FAILURES, InvalidToken)
"""After one of these the process drops all that it holds, and starts again from the store."""
FAILURES_OF_AN_OUTAGE = 3


class Failure(StrEnum):
    TOO_FAST = "too_fast"
    NETWORK = "network"
    MOVED = "moved"
    UNCHANGED = "unchanged"
    UNREACHABLE = "unreachable"
    REJECTED = "rejected"
    GARBLED = "garbled"


_BAD_REQUESTS = {
    "not modified": Failure.UNCHANGED,
    "not enough rights": Failure.UNREACHABLE,
    "have no rights": Failure.UNREACHABLE,
    "no write access": Failure.UNREACHABLE,
    # Telegram's codes in capitals are not listed anywhere, so these are matched by their kind.
    "_forbidden": Failure.UNREACHABLE,
    "chat_restricted": Failure.UNREACHABLE,
    "_banned": Failure.UNREACHABLE,
    "_blocked": Failure.UNREACHABLE,
    "admin_required": Failure.UNREACHABLE,
    "channel_private": Failure.UNREACHABLE,
    "topic_closed": Failure.UNREACHABLE,
    "topic_deleted": Failure.UNREACHABLE,
    "thread not found": Failure.UNREACHABLE,
    "chat not found": Failure.UNREACHABLE,
}
_ABOUT_TEXT = ("too long", "too_long", "entit", "empty")


def classify(error: Exception) -> Failure:
    match error:
        case RetryAfter():
            return Failure.TOO_FAST
        case ChatMigrated():
            return Failure.MOVED
        case Forbidden():
            return Failure.UNREACHABLE
        case BadRequest():  # before NetworkError, which it subclasses
            text = error.message.lower()
            found = (failure for words, failure in _BAD_REQUESTS.items() if words in text)
            return next(found, Failure.REJECTED)
        case NetworkError():
            return Failure.NETWORK
    return Failure.GARBLED


def is_about_text(error: BadRequest) -> bool:
    """Whether a simpler text might be taken in its place."""
    return any(words in error.message.lower() for words in _ABOUT_TEXT)


def is_topic_gone(error: BadRequest) -> bool:
    return "thread not found" in error.message.lower()


def will_pass(error: Exception) -> bool:
    return classify(error) in (Failure.NETWORK, Failure.TOO_FAST)


def delay_after(error: Exception, attempts: int) -> float:
    if isinstance(error, RetryAfter):
        wait = error.retry_after
        return wait.total_seconds() if isinstance(wait, timedelta) else wait
    return min(0.25 * 2.0 ** min(attempts - 1, 8), 15)
