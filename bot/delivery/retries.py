"""Making a call to Telegram again after it has failed."""

from collections.abc import Awaitable, Callable
from typing import TypeVar, cast

from tenacity import (
    AsyncRetrying,
    RetryCallState,
    retry_if_exception,
    stop_after_attempt,
    stop_never,
)

from bot.delivery.failures import FATAL, delay_after

T = TypeVar("T")


async def retry(
    call: Callable[[], Awaitable[T]],
    *,
    attempts: int | None = None,
    when: Callable[[Exception], bool] = lambda error: True,
    delay: Callable[[Exception, int], float] = delay_after,
    before_delay: Callable[[Exception, int], Awaitable[None] | None] = lambda error, failures: None,
) -> T:
    """Raises the last error. `delay` and `before_delay` get an error, and how many there were."""

    async def attempt() -> T:
        return await call()

    async def before_sleep(state: RetryCallState) -> None:
        if pending := before_delay(*_failure(state)):
            await pending

    def may_retry(error: BaseException) -> bool:
        return isinstance(error, Exception) and not isinstance(error, FATAL) and when(error)

    return await AsyncRetrying(
        stop=stop_after_attempt(attempts) if attempts else stop_never,
        retry=retry_if_exception(may_retry),
        wait=lambda state: delay(*_failure(state)),
        before_sleep=before_sleep,
        reraise=True,
    )(attempt)


def _failure(state: RetryCallState) -> tuple[Exception, int]:
    return cast(Exception, state.outcome and state.outcome.exception()), state.attempt_number
