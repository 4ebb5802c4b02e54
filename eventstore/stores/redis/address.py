"""Reads REDIS_URL, which names either one server or the Sentinels that know the primary."""

from typing import Any, NamedTuple
from urllib.parse import unquote, urlsplit

from redis.asyncio.connection import parse_url

SENTINEL_SCHEME = "redis+sentinel"
SENTINEL_PORT = 26379
URL_FORMS = (
    "REDIS_URL must look like redis://[:password@]host[:port][/db] or "
    f"{SENTINEL_SCHEME}://[:password@]host:port,host:port/name, "
    "with any / ? # or @ in the password percent-encoded."
)


class Address(NamedTuple):
    place: str
    """For the operator, without any password."""
    options: dict[str, Any]
    """For a connection to the server that holds the data."""
    sentinels: tuple[tuple[str, int], ...] = ()
    primary: str = ""
    """The name under which the Sentinels watch it."""
    sentinel_password: str | None = None


def read_address(url: str) -> Address:
    """Raises ValueError, whose text may quote a password."""
    parts = urlsplit(url)
    # An unescaped / ? or # in a password would turn a piece of it into the host's name.
    cut_short = "@" in parts.path + parts.query + parts.fragment
    if not (parts.path if parts.scheme == "unix" else parts.hostname and not cut_short):
        raise ValueError
    if parts.scheme != SENTINEL_SCHEME:
        options: dict[str, Any] = dict(parse_url(url))
        place = options.get("path") or f"{options['host']}:{options.get('port', 6379)}"
        return Address(f"{place}/{options.get('db', 0)}", options)

    login, _, hosts = parts.netloc.rpartition("@")
    primary, _, db = parts.path.strip("/").partition("/")
    if not primary:
        raise ValueError
    options = dict(parse_url(f"redis://{login}@/{int(db or 0)}?{parts.query}"))
    password = options.pop("sentinel_password", None)
    sentinels = tuple(map(_sentinel, hosts.split(",")))
    place = f"{hosts}/{primary}/{options['db']} through Sentinel"
    return Address(place, options, sentinels, unquote(primary), password)


def _sentinel(text: str) -> tuple[str, int]:
    parts = urlsplit(f"//{text.strip()}")
    if not parts.hostname:
        raise ValueError
    return parts.hostname, parts.port or SENTINEL_PORT
