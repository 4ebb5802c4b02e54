"""The page's files, and the policy under which a browser runs them."""

import gzip
from hashlib import blake2s
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

from aiohttp import hdrs, web

from bot.runtime.config import LOOPBACK_HOSTS

PAGE = Path(__file__).parent / "page"
_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}
_TELEGRAMS_SCRIPT = "https://telegram.org/js/telegram-web-app.js"
_TELEGRAMS_WEB_CLIENTS = [
    f"https://{name}.telegram.org" for name in ("web", "webk", "webz", "weba")
]


class _File(NamedTuple):
    kind: str
    plain: bytes
    packed: bytes
    tag: str


class PageFiles:
    def __init__(self, app_url: str) -> None:
        self._files = {
            path.relative_to(PAGE).as_posix(): _read(path)
            for path in PAGE.rglob("*")
            if path.suffix in _TYPES
        }
        self._headers = {
            "Content-Security-Policy": _policy(app_url),
            "Cache-Control": "no-cache",
            "Referrer-Policy": "no-referrer",
            "Vary": hdrs.ACCEPT_ENCODING,
            "X-Content-Type-Options": "nosniff",
        }

    async def serve(self, request: web.Request) -> web.Response:
        file = self._files.get(request.match_info["name"] or "index.html")
        if file is None:
            raise web.HTTPNotFound
        headers, body = self._headers | {hdrs.ETAG: file.tag}, file.plain
        if request.headers.get(hdrs.IF_NONE_MATCH) == file.tag:
            raise web.HTTPNotModified(headers=headers)
        if "gzip" in request.headers.get(hdrs.ACCEPT_ENCODING, ""):
            headers[hdrs.CONTENT_ENCODING], body = "gzip", file.packed
        return web.Response(body=body, content_type=file.kind, charset="utf-8", headers=headers)


def _read(path: Path) -> _File:
    content = path.read_bytes()
    tag = f'W/"{blake2s(content, digest_size=8).hexdigest()}"'
    return _File(_TYPES[path.suffix], content, gzip.compress(content), tag)


def _policy(app_url: str) -> str:
    address, framers = urlsplit(app_url), _TELEGRAMS_WEB_CLIENTS
    if address.hostname in LOOPBACK_HOSTS:  # As in the playground.
        framers = [*framers, "http://127.0.0.1:*", "http://localhost:*"]
    # Older Safari does not take 'self' to cover a WebSocket.
    socket = f"{address.scheme.replace('http', 'ws')}://{address.netloc}"
    return (
        "default-src 'none'; base-uri 'none'; form-action 'none'; "
        f"script-src 'self' {_TELEGRAMS_SCRIPT}; style-src 'self'; img-src 'self' data:; "
        f"connect-src 'self' {socket}; frame-ancestors {' '.join(framers)}"
    )
