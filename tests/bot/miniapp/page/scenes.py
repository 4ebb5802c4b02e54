"""The tables that the bot sends in a crowded game, and a tab that is shown them in any order."""

import json
from contextlib import AsyncExitStack
from random import Random

from tests.bot.miniapp.tables import app_url, page_of
from tests.world import glance

NAMES = {
    "en": (
        "Ana", "Ben", "Cy", "Александра", "Eli", "Fay 🦊", "محمد", "Hal", "Ivy", "李小龙", "Kai",
        "Maximilian", "Noor", "W" * 30,
    ),
    "fa": (
        "آوا", "بهرام", "سارا", "محمدرضا", "Eli", "نیلوفر", "کیان", "مینا", "امیرحسین", "رها",
        "Maximilian", "دارا", "شیرین", "نوید",
    ),
}  # fmt: skip
PLAIN = (
    "werewolf", "werewolf", "seer", "robber", "troublemaker", "villager", "drunk", "insomniac",
    "tanner", "sentinel", "curator", "revealer", "alpha_wolf", "witch", "hunter", "minion",
    "village_idiot",
)  # fmt: skip
DRAWN = """async (period) => {
    while (document.querySelector("main").dataset.period !== period) {
        await new Promise((done) => setTimeout(done));
    }
    // Seats make room for the omens in the next frame, before it is painted.
    await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
}"""
EPIC = ("vampire", "cupid", "marksman", "gremlin", "count", "priest", "assassin", *PLAIN[1:])


async def recorded(world, seats, language, cards=PLAIN):
    """By phase, the last table that the first player was sent. Everyone bluffs by day."""
    people = [world.telegram.user(name, language=language) for name in NAMES[language][:seats]]
    group = world.telegram.group(f"{seats} {language}", admins=[world.admin])
    party = await world.lobby(people, group, deck=list(cards[: seats + 3]))
    chance = Random(0)
    async with AsyncExitStack() as stack:
        pages = [await stack.enter_async_context(page_of(world, each, party.id)) for each in people]
        first = pages[0]
        tables = {"lobby": first.table}
        await first.do(first.button("deal"))
        tables["night"] = first.table
        while first.table["phase"] == "night":
            period = first.table["period"]
            for page in pages:
                await tap_at_random(page, chance, times=2)
            await first.until(lambda period=period: first.table["period"] != period, patience=600)
        for page in pages:
            await page.do(page.button("bluff"))
            await glance()
            await page.do(page.button("sayit"))
        for page in pages[1:]:
            await page.do(page.button("ready"))
        await glance()
        tables["day"] = first.table
        await first.do(first.button("ready"))
        await first.reaches("vote")
        for page in pages:
            await tap_at_random(page, chance, among=3)
            tables.setdefault("vote", first.table)
        await first.reaches("finished")
        return tables | {"finished": first.table}


async def tap_at_random(page, chance, times=1, among=None):
    for _ in range(times):
        await glance()
        taps = [each["tap"] for each in page.table["seats"] + page.table["center"] if each["tap"]]
        if taps:
            await page.do(chance.choice(taps[:among]))


class Screen:
    """The real page, with the test at the other end of its socket."""

    def __init__(self, tab):
        self.tab, self.socket, self.shown = tab, None, 0

    async def open(self, world):
        await self.tab.route_web_socket("**/api/live", lambda route: setattr(self, "socket", route))
        await self.tab.goto(app_url(world))
        while not self.socket:
            await self.tab.evaluate("new Promise(requestAnimationFrame)")
        return self

    async def show(self, table):
        """Each is a period of its own, so nothing is left over from the last."""
        self.shown += 1
        self.socket.send(json.dumps(table | {"period": str(self.shown), "game": str(self.shown)}))
        await self.tab.evaluate(DRAWN, str(self.shown))

    async def answer(self, text):
        self.socket.send(json.dumps({"type": "answer", "id": "", "text": text, "stays": True}))
        await self.tab.wait_for_selector("#notice p")

    async def resize(self, size):
        await self.tab.set_viewport_size(size)
        await self.tab.evaluate(
            "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"
        )
