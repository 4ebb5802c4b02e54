"""What the Mini App costs: its first load, a move's way to the others, and many open tables."""

import asyncio
import json
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from random import Random
from statistics import median
from typing import Any
from uuid import uuid4

from aiohttp import ClientSession, ClientWebSocketResponse, TCPConnector

from benchmarks.night import Night
from benchmarks.party import Party
from benchmarks.report import KB, Figure, Line, at_most_above, within
from benchmarks.rig import PATIENCE, Rig, Unsound, megabytes, undisturbed
from benchmarks.sizes import Sizes
from benchmarks.taps import API_LATENCY, percentiles
from bot.emulator import User
from bot.emulator.launch import init_data
from bot.miniapp.files import PAGE
from engine.rulesets import NEWEST
from tests.games import NAMES
from tests.redis_server import free_port

MOST_KB = 150
MOST_MS = 50
MOST_MB = 50
MOST_MS_MORE = 10
FULL_TABLE = 14

Json = dict[str, Any]


async def measure(sizes: Sizes) -> list[Line]:
    async with Rig() as rig, _serving(rig, ONUW_NIGHT_SECONDS=1) as app:
        lines = await _full_table(rig, app, sizes)
    async with Rig(latency=API_LATENCY) as rig:
        games = sizes.open_tables // len(NAMES)
        night = await Night.fall(rig, games, tapped=games)
        async with _serving(rig) as app:
            lines += await _many_tables(night, app, sizes)
        await night.check_logs()
    return lines


class _Page:
    """It reads all that it is sent, and parses none of it unless asked."""

    def __init__(self, socket: ClientWebSocketResponse) -> None:
        self.socket = socket
        self.text = ""
        self.received_at = 0.0
        self.news = asyncio.Event()
        self._reading = asyncio.create_task(self._keep_reading())

    @property
    def table(self) -> Json:
        return dict(json.loads(self.text))

    async def send(self, offer: Json) -> float:
        """Gives the moment at which it left."""
        sent = {"type": "act", "id": uuid4().hex, "game": self.table["game"]}
        moment = asyncio.get_running_loop().time()
        await self.socket.send_json(sent | {"verb": offer["verb"], "args": offer["args"]})
        return moment

    async def next_table(self) -> float:
        await asyncio.wait_for(self.news.wait(), PATIENCE)
        self.news.clear()
        return self.received_at

    async def _keep_reading(self) -> None:
        async for message in self.socket:
            if message.data.startswith('{"type":"table"'):
                self.text, self.received_at = message.data, asyncio.get_running_loop().time()
                self.news.set()


class _App:
    def __init__(self, rig: Rig, http: ClientSession) -> None:
        self._telegram = rig.telegram
        self.http = http

    async def open(self, user: User) -> _Page:
        socket = await self.http.ws_connect("/app/api/live")
        launch = init_data(self._telegram.token, user, self._telegram.date())
        await socket.send_json({"type": "hello", "launch": launch})
        page = _Page(socket)
        await page.next_table()
        return page


@asynccontextmanager
async def _serving(rig: Rig, **settings: object) -> AsyncIterator[_App]:
    address = f"127.0.0.1:{free_port()}"
    await rig.start(ONUW_LISTEN=address, ONUW_APP_URL=f"http://{address}/app/", **settings)
    async with ClientSession(f"http://{address}", connector=TCPConnector(limit=0)) as http:
        yield _App(rig, http)


async def _full_table(rig: Rig, app: _App, sizes: Sizes) -> list[Line]:
    party = Party(rig, FULL_TABLE)
    await party.deal()
    await party.message_with("ready")
    pages = [await app.open(user) for user in party.people]
    first_load = len(pages[0].text.encode())
    for path in PAGE.rglob("*.*"):
        async with app.http.get(f"/app/{path.relative_to(PAGE)}", raise_for_status=True) as file:
            first_load += file.content_length or 0
    runs = [await _round_of_claims(pages, number) for number in range(sizes.repeats)]
    return [
        within(MOST_KB, "The table's first load, as sent", Figure([first_load / KB], "KB")),
        within(
            MOST_MS,
            f"A claim's way to the last of {FULL_TABLE - 1} other tables, median",
            Figure(runs, "ms"),
        ),
    ]


async def _round_of_claims(pages: list[_Page], number: int) -> float:
    waits = []
    for seat, teller in enumerate(pages):
        if back := teller.table["me"]["story"]["back"]:
            await teller.send(back)
        await asyncio.sleep(0.3)
        for page in pages:
            page.news.clear()
        choices = teller.table["me"]["story"]["choices"]
        # Any other is a confession, which asks first.
        roles = [each for each in choices if NEWEST.roles[each["role"]].innocent]
        claim = roles[(seat + number) % len(roles)]
        others = [page for page in pages if page is not teller]
        with undisturbed():
            began = await teller.send(claim)
            waits.append(1000 * (max([await page.next_table() for page in others]) - began))
        for page in others:
            shown = next(s["claim"] for s in page.table["seats"] if s["id"] == teller.table["you"])
            if not shown or shown["role"] != claim["role"]:
                raise Unsound("a table was timed that does not show the claim")
    return median(waits)


async def _many_tables(night: Night, app: _App, sizes: Sizes) -> list[Line]:
    """Everybody who taps has the table open, so each tap redraws one."""

    async def median_wait() -> Figure:
        runs = [
            await percentiles(night, sizes.steady_taps, Random(n)) for n in range(sizes.repeats)
        ]
        return Figure([median(run) for run in runs], "ms")

    await night.taps_a_second(sizes.sweep_taps)
    without, before = await median_wait(), megabytes(night.rig.bot)
    pages = [await app.open(user) for user in night.people]
    waits = await median_wait()
    added = Figure([megabytes(night.rig.bot) - before], "MB")
    if any(page.socket.closed for page in pages):
        raise Unsound("a table was closed")
    count = f"{len(pages):,} open tables"
    return [
        within(MOST_MB, f"Memory that {count} add", added),
        at_most_above(
            MOST_MS_MORE, f"Wait for a pop-up with {count}, median", waits, without, "with none"
        ),
    ]
