"""The playground's HTTP side: the page, its live feed, and what people do in it."""

import re
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Annotated, TypeVar
from urllib.parse import quote

from aiohttp import web
from pydantic import BaseModel, Field, ValidationError
from telegram.constants import InlineKeyboardButtonLimit, MessageLimit

from bot.emulator import Chat, Message, User
from bot.emulator.formatting import clean
from bot.emulator.launch import launch_url
from bot.playground.feed import Feed
from bot.playground.origin import SANDBOXED, add_safety_headers, own_origin_only
from bot.playground.room import MOST_PEOPLE, Room
from bot.screens.markup import visible

_PAGE = Path(__file__).parent / "page"
_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}
_ID = re.compile(r"[0-9]{1,19}")
_MOST_BODY_BYTES = 2**16
_LONGEST_NAME = 64
_LONGEST_LANGUAGE_TAG = 35
_SHUTDOWN_SECONDS = 0.05


class _NewPerson(BaseModel, strict=True):
    name: Annotated[str, Field(max_length=_LONGEST_NAME)]


class _Launching(BaseModel, strict=True):
    person: int
    address: str


class _InChat(BaseModel, strict=True):
    person: int
    chat: int


class _Saying(_InChat):
    text: Annotated[str, Field(max_length=MessageLimit.MAX_TEXT_LENGTH)]
    reply_to: int | None = None


class _Tapping(_InChat):
    message: int
    ephemeral: int = 0
    data: Annotated[
        str, Field(min_length=1, max_length=InlineKeyboardButtonLimit.MAX_CALLBACK_DATA)
    ]


Body = TypeVar("Body", bound=BaseModel)


@asynccontextmanager
async def serving_page(room: Room, listener: socket.socket) -> AsyncIterator[None]:
    app = web.Application(middlewares=[own_origin_only], client_max_size=_MOST_BODY_BYTES)
    app.on_response_prepare.append(add_safety_headers)
    app.add_routes(_Routes(room).all())
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=_SHUTDOWN_SECONDS)
    await runner.setup()
    try:
        await web.SockSite(runner, listener).start()
        yield
    finally:
        await runner.cleanup()


class _Routes:
    def __init__(self, room: Room) -> None:
        self._room = room
        self._feeds: set[Feed] = set()
        self._assets = {
            file.name: (file.read_bytes(), _TYPES[file.suffix])
            for file in _PAGE.iterdir()
            if file.suffix in _TYPES
        }

    def all(self) -> list[web.RouteDef]:
        return [
            web.get("/feed", self._feed),
            web.get(r"/files/{chat:-?\d{1,19}}/{message:\d{1,19}}", self._file),
            web.post("/people", self._add_person),
            web.post("/launch", self._launch),
            web.post("/menu", self._menu),
            web.post("/say", self._say),
            web.post("/tap", self._tap),
            web.get("/{asset:[^/]*}", self._asset),
        ]

    async def _asset(self, request: web.Request) -> web.Response:
        name = request.match_info["asset"] or "index.html"
        if name not in self._assets:
            raise web.HTTPNotFound
        content, kind = self._assets[name]
        return web.Response(body=content, content_type=kind, charset="utf-8")

    async def _feed(self, request: web.Request) -> web.WebSocketResponse:
        page = web.WebSocketResponse(max_msg_size=_MOST_BODY_BYTES)
        await page.prepare(request)
        self._room.open(request.query.get("lang", "")[:_LONGEST_LANGUAGE_TAG].strip().lower())
        self._feeds.add(feed := Feed(self._room))
        try:
            await feed.run(page)
        finally:
            self._feeds.remove(feed)
        return page

    async def _file(self, request: web.Request) -> web.Response:
        chat = self._room.telegram.chats.get(int(request.match_info["chat"]))
        ephemeral = request.query.get("ephemeral", "0")
        if not (chat and _ID.fullmatch(ephemeral)):
            raise web.HTTPNotFound(text="There is no such file.")
        if not (file := _message(chat, int(request.match_info["message"]), int(ephemeral)).file):
            raise web.HTTPNotFound(text="There is no such file.")
        if file.kind == "photo":
            return web.Response(body=file.content, content_type="image/png")
        is_page = file.name.endswith(".html")
        placing = "inline" if is_page else "attachment"
        disposition = f"{placing}; filename*=UTF-8''{quote(file.name, safe='')}"
        return web.Response(
            body=file.content,
            content_type="text/html" if is_page else "application/octet-stream",
            headers=SANDBOXED | {"Content-Disposition": disposition},
        )

    async def _add_person(self, request: web.Request) -> web.Response:
        name = visible((await _read(request, _NewPerson)).name, 2 * _LONGEST_NAME)
        if not name:
            raise web.HTTPBadRequest(text="A name needs something that can be seen.")
        if len(self._room.people) >= MOST_PEOPLE:
            raise web.HTTPBadRequest(text=f"The group is full, at {MOST_PEOPLE} people.")
        person = self._room.add_person(name)
        for feed in self._feeds:
            feed.wake()
        return web.json_response({"id": person.id, "name": person.name})

    async def _launch(self, request: web.Request) -> web.Response:
        launching, telegram = await _read(request, _Launching), self._room.telegram
        person, app_url = self._person(launching.person), telegram.main_app_url
        link = f"https://t.me/{telegram.username}?"
        if not (app_url and launching.address.startswith((app_url, link))):
            raise web.HTTPNotFound(text="That address does not open the table.")
        return web.json_response({"url": launch_url(telegram, person, launching.address)})

    async def _menu(self, request: web.Request) -> web.Response:
        return web.json_response(self._room.menu(*self._find(await _read(request, _InChat))))

    async def _say(self, request: web.Request) -> web.Response:
        saying = await _read(request, _Saying)
        person, chat = self._find(saying)
        if not (text := clean(saying.text).strip()):
            raise web.HTTPBadRequest(text="The message is empty.")
        reply_to = None if saying.reply_to is None else _message(chat, saying.reply_to)
        return web.json_response({"id": chat.say(person, text, reply_to=reply_to).id})

    async def _tap(self, request: web.Request) -> web.Response:
        tapping = await _read(request, _Tapping)
        person, chat = self._find(tapping)
        message = _message(chat, tapping.message, tapping.ephemeral)
        if message.receiver not in (None, person):
            raise web.HTTPNotFound(text="That message is for somebody else.")
        tap = message.tap_data(person, tapping.data)
        try:
            text = await tap.answer()
        except TimeoutError:
            raise web.HTTPGatewayTimeout(text="The bot did not answer.") from None
        return web.json_response({"text": text, "alert": tap.alert, "url": tap.url})

    def _person(self, person_id: int) -> User:
        if not (person := self._room.people.get(person_id)):
            raise web.HTTPNotFound(text="There is no such person.")
        return person

    def _find(self, where: _InChat) -> tuple[User, Chat]:
        person = self._person(where.person)
        if not (chat := self._room.chats_of(person).get(where.chat)):
            raise web.HTTPNotFound(text="That person is in no such chat.")
        return person, chat


def _message(chat: Chat, message_id: int, ephemeral_id: int = 0) -> Message:
    message = chat.ephemeral_message(ephemeral_id) if ephemeral_id else chat.message(message_id)
    if message is None:
        raise web.HTTPNotFound(text="That message is gone.")
    return message


async def _read(request: web.Request, form: type[Body]) -> Body:
    # No form on another site can send this type, even from a browser that names no origin.
    if request.content_type != "application/json":
        raise web.HTTPUnsupportedMediaType(text="The body must be application/json.")
    try:
        return form.model_validate_json(await request.read())
    except ValidationError as invalid:
        problem = invalid.errors()[0]
        field = ".".join(map(str, problem["loc"])) or "body"
        raise web.HTTPBadRequest(text=f"{field}: {problem['msg']}") from None
