"""The operator's settings, from the environment or from `.env`."""

import io
import os
import re
from collections.abc import Callable, Container, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from dotenv.parser import parse_stream
from platformdirs import user_data_path

from engine.settings import LONGEST_SECONDS, Settings
from eventstore.encodings import read_lines
from eventstore.stores.opening import open_store

_MOST_ENV_BYTES = 2**20
LOG_LEVELS = ("debug", "info", "warning", "error")


class ConfigError(Exception):
    """Names the setting and what it must be, never its value: that may be a secret."""


@dataclass(frozen=True)
class Config:
    token: str | None = field(default=None, repr=False)
    redis_url: str | None = field(default=None, repr=False)
    data_dir: Path = field(default_factory=lambda: user_data_path("onuw"))
    api_url: str = "https://api.telegram.org"
    allowed_chats: frozenset[int] | None = None
    night_seconds: int = Settings().night_seconds
    day_seconds: int = Settings().day_seconds
    vote_seconds: int = Settings().vote_seconds
    send_rate: float = 30
    webhook_url: str | None = None
    listen: tuple[str, int] | None = None
    log_level: str = "info"
    retention_days: int | None = None

    @property
    def required_token(self) -> str:
        if not self.token:
            raise ConfigError("TELEGRAM_BOT_TOKEN is not set; send /newbot to @BotFather for one")
        return self.token

    def check_data_dir(self) -> None:
        """Raise unless the store is Redis, or the folder can be made and written to."""
        nearest = next(filter(os.path.exists, (self.data_dir, *self.data_dir.absolute().parents)))
        if not self.redis_url and not (os.path.isdir(nearest) and os.access(nearest, os.W_OK)):
            raise ConfigError(f"ONUW_DATA_DIR must be a folder that can be written to: {nearest}")

    @property
    def game_defaults(self) -> Settings:
        return Settings(
            night_seconds=self.night_seconds,
            day_seconds=self.day_seconds,
            vote_seconds=self.vote_seconds,
        )


def _checked(value: Any, valid: object) -> Any:
    if not valid:
        raise ValueError
    return value


def _whole(text: str, most: int) -> int:
    number = float(text)
    _checked(number, number.is_integer() and 1 <= number <= most)
    return int(number)


def _url(text: str, *schemes: str) -> str:
    parts = urlsplit(text)
    _checked(parts.port, parts.scheme in schemes and (parts.hostname or parts.scheme == "unix"))
    return parts.scheme + text[len(parts.scheme) :]


def _redis_url(text: str) -> str:
    url = _url(text, "redis", "rediss", "unix")
    open_store(url, Path())  # connects to nothing, but reads the URL's options
    return url


def _address(text: str) -> tuple[str, int]:
    host, _, port = text.rpartition(":")
    return _checked(host.strip("[] "), host), _whole(port, 65535)


def _chats(text: str) -> frozenset[int]:
    chats = frozenset(map(int, text.replace(",", " ").split()))
    return frozenset(_checked(chats, chats))


_DURATION = f"a whole number of seconds from 1 to {LONGEST_SECONDS}"

# Each setting's field, its reader, and what it must be.
SETTINGS: dict[str, tuple[str, Callable[[str], Any], str]] = {
    "TELEGRAM_BOT_TOKEN": (
        "token",
        lambda text: _checked(text, re.fullmatch(r"[A-Za-z0-9:_-]+", text)),
        "the token from @BotFather, like 123456:ABC-def",
    ),
    "REDIS_URL": (
        "redis_url",
        _redis_url,
        "a URL like redis://localhost:6379/0",
    ),
    "ONUW_DATA_DIR": ("data_dir", lambda text: Path(text).expanduser(), "a folder"),
    "ONUW_API_URL": (
        "api_url",
        lambda text: _url(text, "http", "https").rstrip("/"),
        "an http or https URL",
    ),
    "ONUW_ALLOWED_CHATS": ("allowed_chats", _chats, "chat ids separated by commas"),
    "ONUW_NIGHT_SECONDS": ("night_seconds", lambda text: _whole(text, LONGEST_SECONDS), _DURATION),
    "ONUW_DAY_SECONDS": ("day_seconds", lambda text: _whole(text, LONGEST_SECONDS), _DURATION),
    "ONUW_VOTE_SECONDS": ("vote_seconds", lambda text: _whole(text, LONGEST_SECONDS), _DURATION),
    "ONUW_SEND_RATE": (
        "send_rate",
        lambda text: _checked(float(text), 0 <= float(text) < float("inf")),
        "a number of messages a second, or 0 for no pacing",
    ),
    "ONUW_WEBHOOK_URL": ("webhook_url", lambda text: _url(text, "https", "http"), "an https URL"),
    "ONUW_LISTEN": ("listen", _address, "host:port, like 127.0.0.1:8080"),
    "ONUW_LOG_LEVEL": (
        "log_level",
        lambda text: _checked(text.lower(), text.lower() in LOG_LEVELS),
        "one of " + ", ".join(LOG_LEVELS),
    ),
    "ONUW_RETENTION_DAYS": (
        "retention_days",
        lambda text: _whole(text, 36500),
        "a whole number of days, at least 1",
    ),
}


def load_config(
    environment: Mapping[str, str] = os.environ,
    file: Path = Path(".env"),
    only: Container[str] = SETTINGS,
    unless_set: Mapping[str, str] | None = None,
) -> Config:
    given = {
        name: value.strip()
        for source in (unless_set or {}, _read_env_file(file), environment)
        for name, value in source.items()
        if value.strip()
    }
    fields = {}
    for name, (attribute, read, expected) in SETTINGS.items():
        if name in given and name in only:
            try:
                fields[attribute] = read(given[name])
            except (ValueError, RuntimeError):
                raise ConfigError(f"{name} must be {expected}") from None
    config = Config(**fields)
    if config.webhook_url and not config.listen:
        raise ConfigError("ONUW_WEBHOOK_URL needs ONUW_LISTEN, the host:port to receive it on")
    return config


def _read_env_file(file: Path) -> dict[str, str]:
    if not file.is_file():
        return {}
    try:
        if file.stat().st_size > _MOST_ENV_BYTES:
            raise ConfigError(f"{file} is over the limit of 1 MB")
        content = file.read_bytes()
    except OSError as error:
        raise ConfigError(f"{file} cannot be read: {error.strerror}") from None
    lines = read_lines(io.BytesIO(content), _MOST_ENV_BYTES)
    values = {}
    for binding in parse_stream(io.StringIO("\n".join(lines))):
        if binding.error or (binding.key and binding.value is None):
            text = binding.original.string
            line = binding.original.line + text[: len(text) - len(text.lstrip())].count("\n")
            raise ConfigError(f"{file}, line {line}: expected NAME=value")
        if binding.key and binding.value is not None:
            values[binding.key.upper()] = binding.value
    return values
