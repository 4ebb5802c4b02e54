"""The table in a browser, used as a person uses it: by what is in view."""

import asyncio
import json
import time
from contextlib import asynccontextmanager, contextmanager

from playwright.async_api import expect

from tests.world import PATIENCE

expect.set_options(timeout=PATIENCE * 1000)


FACES = """() => Object.fromEntries([...document.querySelectorAll(".place:has(.up)")].map(
    (place) => [".name", ".role"].map((part) => place.querySelector(part).textContent)))"""
# What is shown only for a moment is kept, so that a slow test cannot miss it.
WATCH = f"""() => {{
    window.shown = [];
    const passing = [...document.querySelectorAll("#notice, #bubble")];
    const texts = () => passing.map((node) => node.textContent);
    new MutationObserver(() => shown.push([({FACES})(), texts().join()]))
        .observe(document.body, {{ subtree: true, childList: true, attributeFilter: ["class"] }});
}}"""
SEEN = """async () => {
    while (document.querySelector(".beckoning")) await new Promise((done) => setTimeout(done, 10));
}"""
# Unlike a click, this is heard even if the page ignores the tap. The click follows it at once.
AWAIT_CLICK = """() => {
    window.clicked = new Promise((done) => addEventListener("mouseup", () => setTimeout(done)));
}"""


@contextmanager
def no_waiting():
    """For the bot and the chat alone. The browser cannot be used meanwhile."""
    with asyncio.get_running_loop().skipping_waits():
        yield


async def skip(seconds):
    with no_waiting():
        await asyncio.sleep(seconds)


class Phone:
    def __init__(self, tab):
        self.tab, self.acts = tab, []
        tab.on("websocket", self._listen)

    def _listen(self, socket):
        def sent(frame):
            if (message := json.loads(frame))["type"] == "act":
                self.acts.append(message)

        socket.on("framesent", sent)

    async def open(self, url):
        await self.tab.goto(url)
        await self.tab.wait_for_selector("main[data-phase]")
        await self.tab.evaluate(WATCH)
        return self

    async def stop_clock(self):
        await self.tab.clock.install(time=0)
        await self.tab.clock.pause_at(3600)

    async def reaches(self, phase):
        await self.tab.wait_for_selector(f"main[data-phase={phase}]:not([data-lost])")

    def place(self, name):
        """A seat by its player's name, or a center card by its number."""
        return self.tab.locator(".place", has=self.tab.locator(f".name:text-is('{name}')"))

    async def tap(self, name):
        """Waits for it to glow."""
        await self.place(name).and_(self.tab.locator(".legal")).click()

    async def press(self, label):
        await self.tab.get_by_role("button", name=label).and_(self.tab.locator(".key")).click()

    async def glowing(self):
        return set(await self.tab.locator(".legal .name").all_text_contents())

    async def faces(self):
        """The cards that are face up, by their place's name."""
        return await self.tab.evaluate(FACES)

    async def glimpses(self, wanted):
        """Waits until these cards alone have been face up."""
        await self._was_shown(lambda faces, _: faces == wanted)

    async def is_told(self, wanted):
        """Waits until a notice or a speech bubble has had these words."""
        await self._was_shown(lambda _, text: wanted in text)

    async def _was_shown(self, matches):
        async with asyncio.timeout(PATIENCE):
            while not any(matches(*each) for each in await self.tab.evaluate("shown")):  # noqa: ASYNC110
                await asyncio.sleep(0.03)

    async def reads(self, text, where="main"):
        await expect(self.tab.locator(where)).to_contain_text(text)

    @asynccontextmanager
    async def holding(self):
        await self.tab.hover(".place.me")
        await self.tab.mouse.down()
        await self.tab.evaluate(SEEN)
        yield
        await self.tab.mouse.up()

    async def double_tap(self, target, meanwhile):
        """With a finger. The taps are stamped 0.2 s apart, however long `meanwhile` takes.

        The second is too far to the side for Chromium to count it, as some phones never do.
        """
        box = await target.bounding_box()
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        screen, now = await self.tab.context.new_cdp_session(self.tab), time.time()

        async def tap(at, x):
            down = {"type": "touchStart", "touchPoints": [{"x": x, "y": y}], "timestamp": at}
            up = {"type": "touchEnd", "touchPoints": [], "timestamp": at}
            # Together, or a slow machine would make a long press of it.
            await asyncio.gather(
                *(screen.send("Input.dispatchTouchEvent", touch) for touch in (down, up))
            )

        await tap(now, x)
        await meanwhile()
        await self.tab.evaluate(AWAIT_CLICK)
        await tap(now + 0.2, x + 22)
        await self.tab.evaluate("clicked")
