"""The table of a `World`: its address, a signed launch, and a page with no browser.

await world.start(**app_settings())   # or `spawn`, which a browser needs: its time is real
url = launch_url(world, person, party.id)
async with page_of(world, person, party.id) as page:
    await page.do(page.button("deal"))
"""

import asyncio
import socket
from contextlib import asynccontextmanager
from uuid import uuid4

import aiohttp

from bot.emulator import launch
from tests.world import PATIENCE


def app_settings():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        address = f"127.0.0.1:{probe.getsockname()[1]}"
    return {"ONUW_LISTEN": address, "ONUW_APP_URL": f"http://{address}/app/"}


def app_url(world):
    return world.settings["ONUW_APP_URL"]


def launch_url(world, person, game_id):
    """What Telegram would load when this person taps the game's Table button."""
    return launch.launch_url(world.telegram, person, f"{app_url(world)}?game={game_id}")


def init_data(world, person, age=0, start_param=""):
    return launch.init_data(world.telegram.token, person, world.telegram.date() - age, start_param)


async def get_table(world, person, game_id, authorization=None):
    """The status, and the JSON if there is any."""
    header = f"tma {init_data(world, person)}" if authorization is None else authorization
    url = f"{app_url(world)}api/table/{game_id}"
    async with aiohttp.request("GET", url, headers={"Authorization": header}) as response:
        is_json = response.content_type == "application/json"
        return response.status, await response.json() if is_json else None


@asynccontextmanager
async def bare_socket(world):
    async with (
        aiohttp.ClientSession() as session,
        session.ws_connect(f"{app_url(world)}api/live") as connection,
    ):
        yield connection


@asynccontextmanager
async def page_of(world, person, game_id):
    """It has had its first message, which is a table or the reason why not."""
    async with bare_socket(world) as connection:
        hello = {"type": "hello", "launch": init_data(world, person), "game": game_id}
        await connection.send_json(hello)
        page = Page(connection)
        reading = asyncio.create_task(page.keep_reading())
        try:
            await page.until(lambda: page.received)
            yield page
        finally:
            reading.cancel()


class Page:
    def __init__(self, connection):
        self.socket = connection
        self.received, self.times = [], []
        self.table = None
        self.closed = False
        self._news = asyncio.Event()

    async def keep_reading(self):
        async for message in self.socket:
            self.received.append(received := message.json())
            self.times.append(asyncio.get_running_loop().time())
            if received["type"] == "table":
                self.table = received
            self._news.set()
        self.closed = True
        self._news.set()

    async def until(self, condition, patience=PATIENCE):
        async with asyncio.timeout(patience):
            while not (found := condition()):
                self._news.clear()
                await self._news.wait()
        return found

    async def reaches(self, phase):
        await self.until(lambda: self.table["phase"] == phase, patience=600)

    def button(self, verb):
        return next(
            each for each in self.table["buttons"] + self.table["more"] if each["verb"] == verb
        )

    def place(self, name):
        """A seat or a center card."""
        return next(
            each for each in self.table["seats"] + self.table["center"] if each["name"] == name
        )

    async def send(self, offer, name=None):
        name = name or uuid4().hex
        action = {"verb": offer["verb"], "args": offer["args"], "game": self.table["game"]}
        await self.socket.send_json({"type": "act", "id": name} | action)
        return name

    async def do(self, offer, name=None):
        """Returns the answer."""
        before, name = len(self.received), await self.send(offer, name)
        return await self.until(
            lambda: next((each for each in self.received[before:] if each.get("id") == name), None)
        )

    async def tap(self, name):
        return await self.do(self.place(name)["tap"])

    async def tell(self, *labels):
        """A story, by the end of each step's label."""
        for label in labels:
            choices = self.table["me"]["story"]["choices"]
            await self.do(next(each for each in choices if each["label"].endswith(label)))
