"""The HTTP side: the token, the method, injected faults, latency and the record of calls."""

import asyncio
import json
from collections.abc import Callable, Coroutine
from contextlib import suppress
from email.utils import formatdate
from functools import lru_cache

from aiohttp import web
from telegram.constants import FileSizeLimit

from bot.emulator import account_methods, edit_methods, send_methods
from bot.emulator.faults import Fault
from bot.emulator.params import read_params
from bot.emulator.state import Call, Telegram
from bot.emulator.wire import ApiError, Json, unknown_method

METHODS: dict[str, Callable[[Telegram, Json], object]] = {
    "answercallbackquery": send_methods.answer_callback_query,
    "deleteephemeralmessage": edit_methods.delete_ephemeral_message,
    "deletemessage": edit_methods.delete_message,
    "deletemessages": edit_methods.delete_messages,
    "deletewebhook": account_methods.delete_webhook,
    "editephemeralmessagereplymarkup": edit_methods.edit_ephemeral_message_reply_markup,
    "editephemeralmessagetext": edit_methods.edit_ephemeral_message_text,
    "editmessagecaption": edit_methods.edit_message_caption,
    "editmessagereplymarkup": edit_methods.edit_message_reply_markup,
    "editmessagetext": edit_methods.edit_message_text,
    "getchat": account_methods.get_chat,
    "getchatadministrators": account_methods.get_chat_administrators,
    "getchatmember": account_methods.get_chat_member,
    "getme": account_methods.get_me,
    "getmydescription": account_methods.get_my_description,
    "getmyshortdescription": account_methods.get_my_short_description,
    "getupdates": account_methods.get_updates,
    "getwebhookinfo": account_methods.get_webhook_info,
    "leavechat": account_methods.leave_chat,
    "senddocument": send_methods.send_document,
    "sendmessage": send_methods.send_message,
    "sendphoto": send_methods.send_photo,
    "setmycommands": account_methods.set_my_commands,
    "setmydescription": account_methods.set_my_description,
    "setmyshortdescription": account_methods.set_my_short_description,
    "setwebhook": account_methods.set_webhook,
}
LARGEST_BODY = FileSizeLimit.FILESIZE_UPLOAD + 2**20
SHUTDOWN_SECONDS = 0.05


class Server:
    def __init__(self, telegram: Telegram) -> None:
        self._telegram = telegram
        self._faults: list[Fault] = []
        self._faults_cleared = asyncio.Event()
        app = web.Application(client_max_size=LARGEST_BODY)
        app.router.add_route("*", "/bot{token}/{method}", self._handle)
        # The path of Telegram's test environment.
        app.router.add_route("*", "/bot{token}/test/{method}", self._handle)
        # An access log would hold the token.
        self._runner = web.AppRunner(
            app, access_log=None, handler_cancellation=True, shutdown_timeout=SHUTDOWN_SECONDS
        )

    async def start(self, port: int) -> int:
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", port, backlog=1024).start()
        return int(self._runner.addresses[0][1])

    async def stop(self) -> None:
        self.clear_faults()
        await self._runner.cleanup()

    def inject(self, fault: Fault) -> None:
        self._faults.append(fault)

    def clear_faults(self) -> None:
        self._faults.clear()
        self._faults_cleared.set()
        self._faults_cleared = asyncio.Event()

    async def _handle(self, request: web.Request) -> web.Response:
        method = request.match_info["method"]
        params: Json = {}
        fault = None
        try:
            params = await read_params(request)
            await self._travel_one_way()
            if request.match_info["token"] != self._telegram.token:
                raise ApiError(401, "Unauthorized")
            fault = self._fault_for(method, params)
            if fault and fault.kind == "hang":
                return await self._hang(request, method, params, fault)
            if fault and fault.kind == "error":
                raise fault.error()
            status, body = 200, {"ok": True, "result": await self._perform(method, params)}
            self._record(method, params, status, fault)
        except ApiError as error:
            status, body = error.status, error.to_json()
            self._record(method, params, status, fault, error)
        await self._travel_one_way()
        if fault and fault.kind == "lost_reply":
            return _drop_connection(request)
        if fault and fault.kind == "malformed":
            return web.Response(body=fault.body, content_type="application/json")
        return web.Response(
            status=status,
            body=json.dumps(body).encode(),
            content_type="application/json",
            headers={"Date": _http_date(self._telegram.date())},
        )

    async def _perform(self, method: str, params: Json) -> object:
        perform = METHODS.get(method.lower())
        if perform is None:
            raise unknown_method()
        result = perform(self._telegram, params)
        return await result if isinstance(result, Coroutine) else result

    async def _travel_one_way(self) -> None:
        if self._telegram.latency:
            await asyncio.sleep(self._telegram.latency / 2)

    def _fault_for(self, method: str, params: Json) -> Fault | None:
        if not self._faults:
            return None
        query_id = str(params.get("callback_query_id"))
        chat_id = params.get("chat_id") or self._telegram.taps.chat_of(query_id)
        return next((fault for fault in self._faults if fault.strikes(method, chat_id)), None)

    async def _hang(
        self, request: web.Request, method: str, params: Json, fault: Fault
    ) -> web.Response:
        self._record(method, params, 0, fault)
        with suppress(TimeoutError):
            async with asyncio.timeout(fault.seconds):
                await self._faults_cleared.wait()
        return _drop_connection(request)

    def _record(
        self,
        method: str,
        params: Json,
        status: int,
        fault: Fault | None,
        error: ApiError | None = None,
    ) -> None:
        telegram = self._telegram
        telegram.call_counts[method] += 1
        rejected = error is not None and error.bots_fault
        if telegram.record or rejected:
            description = error.description if error else ""
            call = Call(method, params, status, description, telegram.clock(), fault)
            if telegram.record:
                telegram.calls.append(call)
            if rejected:
                telegram.rejected.append(call)
        telegram.changes.announce()


@lru_cache(maxsize=1)
def _http_date(unix: int) -> str:
    return formatdate(unix, usegmt=True)


def _drop_connection(request: web.Request) -> web.Response:
    if request.transport:
        request.transport.abort()
    return web.Response()
