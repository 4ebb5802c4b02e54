"""Keeps other sites out of the playground, and the playground off other sites."""

import re

from aiohttp import web
from aiohttp.typedefs import Handler

# Any port, so that a forwarded one works. The name is what a rebound DNS record would change.
_OWN_HOST = re.compile(r"(127\.0\.0\.1|localhost)(:\d{1,5})?", re.IGNORECASE)
_LOCKED = "default-src 'none'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
_HEADERS = {
    "Content-Security-Policy": (
        f"{_LOCKED}; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        "frame-src http://127.0.0.1:*"
    ),
    "Cache-Control": "no-store",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
SANDBOXED = {
    "Content-Security-Policy": (
        f"sandbox allow-scripts; {_LOCKED}; "
        "script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:"
    )
}
"""For a file from the bot: its scripts run, in an origin of their own and with no network."""


@web.middleware
async def own_origin_only(request: web.Request, handler: Handler) -> web.StreamResponse:
    headers = request.headers
    host = headers.get("Host", "")
    if not _OWN_HOST.fullmatch(host):
        raise web.HTTPForbidden(text="The playground answers only as 127.0.0.1 or localhost.")
    own = f"http://{host}".lower()
    follows_a_link = request.method == "GET" and headers.get("Sec-Fetch-Dest") == "document"
    from_elsewhere = headers.get("Sec-Fetch-Site", "none") not in ("none", "same-origin")
    if headers.get("Origin", own).lower() != own or (from_elsewhere and not follows_a_link):
        raise web.HTTPForbidden(text="The playground takes no requests from other origins.")
    return await handler(request)


async def add_safety_headers(request: web.Request, response: web.StreamResponse) -> None:
    for name, value in _HEADERS.items():
        response.headers.setdefault(name, value)
