"""Failures of Telegram or the network, made to order."""

from collections.abc import Collection
from dataclasses import KW_ONLY, dataclass, field
from http import HTTPStatus
from random import Random
from typing import Literal, get_args

from bot.emulator.chat import Chat
from bot.emulator.wire import ApiError, too_fast

Kind = Literal["error", "hang", "lost_reply", "malformed"]


@dataclass(eq=False)
class Fault:
    """Strikes matching calls, each with `probability`, `times` times or until it is cleared.

    - `error` answers with `status`, and does nothing.
    - `hang` does nothing, and drops the connection after `seconds` or when faults are cleared.
    - `lost_reply` does the work, then drops the connection.
    - `malformed` does the work, then answers 200 with `body`.
    """

    kind: Kind = "error"
    _: KW_ONLY
    method: str | Collection[str] | None = None
    chat: Chat | int | None = None
    times: int | None = None
    probability: float = 1.0
    seed: int = 0
    status: int = 500
    description: str | None = None
    retry_after: int = 1
    seconds: float | None = None
    body: bytes = b'{"ok": true, "resu'
    hits: int = field(default=0, init=False)

    def __post_init__(self) -> None:
        if self.kind not in get_args(Kind):
            raise ValueError(f"a fault's kind is one of {get_args(Kind)}, not {self.kind!r}")
        methods = [self.method] if isinstance(self.method, str) else self.method or []
        self._methods = {method.lower() for method in methods}
        self._chat_id = self.chat.id if isinstance(self.chat, Chat) else self.chat
        self._chance = Random(self.seed)

    def strikes(self, method: str, chat_id: object) -> bool:
        if (
            self.hits == self.times
            or (self._methods and method.lower() not in self._methods)
            or self._chat_id not in (None, chat_id)
            or self._chance.random() >= self.probability
        ):
            return False
        self.hits += 1
        return True

    def error(self) -> ApiError:
        if self.status == HTTPStatus.TOO_MANY_REQUESTS:
            return too_fast(self.retry_after, bots_fault=False)
        usual = HTTPStatus(self.status).phrase + (": restart" if self.status == 500 else "")
        return ApiError(self.status, self.description or usual)
