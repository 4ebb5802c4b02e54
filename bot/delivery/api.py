"""The Bot API client: python-telegram-bot, with its calls made through aiohttp."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from http import HTTPStatus
from typing import Any

import aiohttp
from telegram import Bot
from telegram.error import EndPointNotFound, NetworkError, TimedOut
from telegram.request import BaseRequest, RequestData

_CALL_SECONDS = 10
_UPLOAD_SECONDS = 60
_CONNECTIONS = 256
_FORM = {"Content-Type": "application/x-www-form-urlencoded"}


class _AiohttpRequest(BaseRequest):
    def __init__(self, session: aiohttp.ClientSession) -> None:
        self._session = session

    @property
    def read_timeout(self) -> float:
        return _CALL_SECONDS

    async def initialize(self) -> None:
        """The session belongs to `connect`."""

    async def shutdown(self) -> None:
        """The session belongs to `connect`."""

    async def do_request(
        self,
        url: str,
        method: str,
        request_data: RequestData | None = None,
        read_timeout: Any = None,
        write_timeout: Any = None,
        connect_timeout: Any = None,
        pool_timeout: Any = None,
    ) -> tuple[int, bytes]:
        seconds = read_timeout if isinstance(read_timeout, int | float) else _CALL_SECONDS
        data = request_data or RequestData()
        body: aiohttp.FormData | bytes
        if data.contains_files:
            body, headers, seconds = aiohttp.FormData(data.json_parameters), None, _UPLOAD_SECONDS
            for name, (filename, content, kind) in data.multipart_data.items():
                body.add_field(name, content, filename=filename, content_type=kind)
        else:
            body, headers = data.url_encoded_parameters().encode(), _FORM
        timeout = aiohttp.ClientTimeout(total=seconds)
        # aiohttp's errors can quote the URL, and so the token: only their type is passed on.
        try:
            async with self._session.request(
                method, url, data=body, headers=headers, timeout=timeout, allow_redirects=False
            ) as response:
                status, content = response.status, await response.read()
        except TimeoutError:
            raise TimedOut from None
        except aiohttp.ClientError as error:
            raise NetworkError(type(error).__name__) from None
        # The library takes every 404 for a bad token. Once getMe has passed, it cannot be that.
        if status == HTTPStatus.NOT_FOUND and not url.endswith("/getMe"):
            raise EndPointNotFound("Not Found")
        return status, content


@asynccontextmanager
async def connect(token: str, api_url: str) -> AsyncIterator[Bot]:
    def session(connections: int) -> aiohttp.ClientSession:
        connector = aiohttp.TCPConnector(limit=connections)
        return aiohttp.ClientSession(connector=connector, cookie_jar=aiohttp.DummyCookieJar())

    # Polling has its own connection, so that it never queues behind other calls.
    async with session(_CONNECTIONS) as calls, session(1) as polls:
        yield Bot(
            token,
            base_url=f"{api_url}/bot",
            request=_AiohttpRequest(calls),
            get_updates_request=_AiohttpRequest(polls),
        )
