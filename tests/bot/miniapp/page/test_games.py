"""Whole games in Chromium, against the real bot."""

import asyncio
import signal

import pytest
from playwright.async_api import expect

from tests.alone import Alone
from tests.bot.miniapp.page.phone import no_waiting, skip
from tests.bot.miniapp.tables import app_settings, app_url, launch_url
from tests.world import PATIENCE

pytestmark = pytest.mark.asyncio(loop_scope="module")

DECK = ["werewolf", "werewolf", "seer", "robber", "troublemaker", "villager", "villager"]
NIGHT = 600
BRUSH_OWN_CARD = """["pointerdown", "pointerup"].forEach((kind) =>
    document.querySelector(".me").dispatchEvent(new PointerEvent(kind, { bubbles: true })))"""


async def test_three_at_the_table_and_one_on_buttons_play_a_game(world, phones):
    with no_waiting():
        await world.start(**app_settings(), ONUW_NIGHT_SECONDS=NIGHT, ONUW_DAY_SECONDS=3000)
        cards = ["robber", "troublemaker", "werewolf", "villager"]
        party = await world.lobby(4, deck=DECK, cards=cards, center=["seer"])
    ana, ben, cy = everyone = [
        await (await phones()).open(launch_url(world, each, party.id)) for each in party.people[:3]
    ]
    await ana.tab.get_by_role("button", name="Deal").dblclick()
    await ana.reaches("night")

    # A tap is too short to see a card by, and nobody chooses before they have seen theirs.
    await ana.tab.evaluate(BRUSH_OWN_CARD)
    await ana.place("Ben").click()
    assert [act["verb"] for act in ana.acts] == ["deal"]

    # Each is told to hold their card, is told what to do while they do, and then sees the choices.
    async def look(phone, name, role):
        await phone.reads("hold your card", ".dock")
        assert (await phone.glowing(), await phone.faces()) == ({name}, {})
        async with phone.holding():
            await phone.reads(role, "#secret")
            assert await phone.faces() == {name: role}
        assert await phone.faces() == {}
        assert role not in await phone.tab.inner_text("main")

    await asyncio.gather(
        look(ana, "Ana", "Robber"), look(ben, "Ben", "Troublemaker"), look(cy, "Cy", "Werewolf")
    )
    assert await ana.glowing() == {"Ben", "Cy", "Dee"}
    assert await cy.glowing() == {"1", "2", "3"}
    assert await ana.tab.inner_text(".dock") == await ben.tab.inner_text(".dock")

    await cy.tap("1")
    await cy.glimpses({"1": "Seer"})
    await ana.tap("Cy")
    await ana.glimpses({"Ana": "Werewolf"})
    await ben.tap("Ana")
    await expect(ben.place("Ana")).to_have_attribute("aria-pressed", "true")
    await ben.tap("Dee")
    await expect(ben.place("Dee").locator(".card")).to_have_attribute("data-card", "p1")
    await skip(NIGHT + 5)

    await ana.press("Own story")
    await ana.press("Robber")
    await ana.tap("Cy")
    await ana.press("Werewolf")
    await ana.is_told("If you are sure")
    await ana.press("Werewolf")
    await ana.tab.get_by_role("button", name="Truth").wait_for()
    await ben.press("Truth")
    await ben.is_told("Troublemaker")
    await ben.press("Say it")
    await expect(cy.tab.locator(".line.swap")).to_have_count(2)
    await expect(cy.tab.locator(".token.claim")).to_have_count(2)

    # The wolf's card goes from Cy to Ana in one story, and on to Dee in the other.
    await cy.press("What if")
    sent = len(cy.acts)
    await cy.tap("Ana")
    assert await cy.faces() == {"Ana": "Werewolf", "Cy": "Robber"}
    await cy.tap("Ben")
    assert await cy.faces() == {"Dee": "Werewolf", "Cy": "Robber", "Ben": "Troublemaker"}
    await cy.press("Seer")
    await cy.tap("Ana")
    await expect(cy.place("Ana").locator(".token.mine")).to_have_attribute("title", "Seer")
    await cy.press("Done")
    assert (await cy.faces(), len(cy.acts)) == ({}, sent)

    await cy.press("Own story")
    await cy.press("Robber")
    await expect(ben.tab.locator(".line.clash").first).to_be_attached()
    await cy.press("Done")

    await cy.place("Ben").click()
    await cy.reads("Swapped", ".dock")
    # The first tap puts a button for a story under the finger.
    accuse, sent = cy.tab.get_by_role("button", name="Accuse"), len(cy.acts)
    await cy.double_tap(accuse, meanwhile=cy.tab.get_by_role("button", name="Bluff").wait_for)
    await ben.is_told("Cy accuses Ben")
    assert [act["verb"] for act in cy.acts[sent:]] == ["say"]

    dee = party.people[3]
    await party.press(await party.wait_for("ready"), dee, "ready")
    for phone in everyone:
        await phone.press("Ready")
    await ana.tab.emulate_media(reduced_motion="no-preference")
    for phone in everyone:
        await phone.reaches("vote")
        await phone.tap("Dee")
        await expect(phone.tab.locator(".me .token.status")).to_be_visible()
        assert await phone.faces() == {}
    await ana.stop_clock()
    with no_waiting():
        await (await party.wait_for("vote")).tap(dee, "Ana").answer()
        await party.wait_for("again")

    # All point at once, then the dead turn their cards, and only then is the rest told.
    await ana.reaches("finished")
    assert (await ana.tab.locator(".line.vote").count(), await ana.faces()) == (4, {})
    await expect(ana.tab.locator("h1")).to_be_hidden()
    await ana.tab.clock.run_for(2000)
    assert await ana.faces() == {"Dee": "Werewolf"}
    await ana.tab.clock.run_for(2000)
    await ana.reads("The village wins", ".caption")
    await ana.tab.get_by_role("slider").fill("0")
    assert (await ana.faces())["Cy"] == "Werewolf"
    await ben.press("Coach")
    await ben.reads("Dee", "dialog .reading")
    await ben.press("Done")
    await ben.press("Play again")
    await ben.reaches("lobby")


async def test_a_game_alone_goes_on_through_a_kill_and_nothing_is_done_twice(world, phones):
    settings = app_settings() | {"ONUW_NIGHT_SECONDS": NIGHT}
    bot, alone = await world.spawn(**settings), Alone(world)
    phone, _ = await asyncio.gather(phones(), alone.begin())
    await phone.tab.clock.install()
    await phone.open(launch_url(world, alone.person, alone.id))
    await phone.press("Skip")
    await phone.reaches("day")
    length = (await alone.state()).clock.length

    bot.send_signal(signal.SIGSTOP)
    await phone.press("+1 min")
    await phone.press("+1 min")  # Since nothing seemed to happen.
    bot.kill()
    await phone.tab.wait_for_selector("main[data-lost]")
    await world.spawn()
    await phone.tab.clock.fast_forward(5000)  # To the page's next try.
    await phone.reaches("day")
    await phone.press("Truth")
    await phone.is_told("Say it")
    extensions = [act["id"] for act in phone.acts if act["verb"] == "extend"]
    assert len(extensions) > len(set(extensions)) == 1
    assert (await alone.state()).clock.length == length + 60_000

    await phone.press("Ready")
    await phone.reaches("vote")
    await phone.tap("🤖 Bolt")
    await phone.reaches("finished")
    assert len(await phone.faces()) == 8


async def test_the_deck_is_edited_by_keyboard_and_a_watcher_has_no_card(world, phones):
    with no_waiting():
        await world.start(**app_settings(), ONUW_NIGHT_SECONDS=NIGHT)
        party = await world.lobby(3)
        world.group.say(world.people[5], "hello")
    phone = await (await phones()).open(launch_url(world, party.people[0], party.id))

    async def enter(name):
        await phone.tab.get_by_role("button", name=name).first.press("Enter")

    await enter("Roles")
    await enter("Tanner: 0")
    await expect(phone.tab.locator(":focus")).to_have_accessible_name("Tanner: 1")
    await enter("Seer: 1")
    await expect(phone.tab.locator(":focus")).to_have_accessible_name("Seer: 0")
    assert {"tanner", "seer"} & set((await party.state()).deck) == {"tanner"}
    await phone.tab.keyboard.press("Escape")
    await enter("Deal")
    await enter("My card")
    assert list(await phone.faces()) == ["Ana"]
    await phone.tab.keyboard.press("Enter")
    assert await phone.faces() == {}

    await phone.tab.goto("about:blank")
    await phone.open(launch_url(world, world.people[5], party.id))
    await phone.reaches("night")
    assert await phone.tab.locator(".seat").count() == 3
    assert await phone.tab.locator(".me, .legal, .up, [data-hold]").count() == 0


async def test_the_page_needs_nothing_of_telegram_but_a_signed_launch(world, phones):
    with no_waiting():
        await world.start(**app_settings())
        party = await world.lobby(3)
    phone = await phones()
    in_telegram = launch_url(world, party.people[0], party.id).replace("=unknown", "=ios")
    async with phone.tab.expect_event("requestfailed") as failed:
        await phone.open(in_telegram)
    assert (await failed.value).url == "https://telegram.org/js/telegram-web-app.js"
    await phone.press("Deal")
    await phone.reaches("night")

    await phone.open(app_url(world))
    await phone.reaches("closed")
    await phone.reads("Telegram", ".dock")


async def test_a_page_whose_line_goes_silent_catches_up_by_itself(world, phones):
    with no_waiting():
        await world.start(**app_settings(), ONUW_NIGHT_SECONDS=NIGHT)
        party = await world.lobby(3)
    phone = await phones()
    lines, cut, pongs = [], [], asyncio.Queue()

    def relay(page):
        bot = page.connect_to_server()
        lines.append(page)

        def from_bot(text):
            if page not in cut:
                page.send(text)
                if '"type":"table"' not in text:
                    pongs.put_nowait(text)

        page.on_message(lambda text: page in cut or bot.send(text))
        bot.on_message(from_bot)

    await phone.tab.route_web_socket("**/api/live", relay)
    await phone.stop_clock()
    await phone.open(launch_url(world, party.people[1], party.id))
    for _ in range(4):
        await phone.tab.clock.run_for(5000)
        assert await asyncio.wait_for(pongs.get(), PATIENCE) == '{"type":"pong"}'
    assert len(lines) == 1

    cut.append(lines[0])
    with no_waiting():
        await party.deal()
    # A pong that was under way may put it off by one beat.
    await phone.tab.clock.run_for(21_000)
    await phone.reaches("night")
    assert (len(lines), phone.acts) == (2, [])


async def test_the_dock_tells_a_neighbor_nothing_after_a_tap(world, phones):
    deck = ["werewolf", "werewolf", "seer", "troublemaker", "bodyguard", "villager"]
    with no_waiting():
        await world.start(**app_settings(), ONUW_NIGHT_SECONDS=NIGHT, ONUW_VOTE_SECONDS=NIGHT)
        party = await world.lobby(3, deck=deck, cards=["troublemaker", "bodyguard", "werewolf"])
        await party.deal()
    phone = await phones()
    await phone.stop_clock()  # So that what shows for a moment stays.
    await phone.open(launch_url(world, party.people[0], party.id))
    words = phone.tab.locator(".dock .words")
    await phone.tab.hover(".place.me")
    await phone.tab.mouse.down()
    await phone.tab.clock.run_for(1000)
    await phone.tab.mouse.up()
    for name, said in (("Ben", "Tap a card that glows."), ("Cy", "Wait for the others.")):
        await phone.tab.clock.run_for(1000)
        await phone.tap(name)
        await expect(phone.place(name)).to_have_attribute("aria-pressed", "true")
        assert (await words.inner_text()).startswith(said)

    await phone.tab.goto("about:blank")
    with no_waiting():
        await asyncio.sleep(NIGHT + 5)
        await party.play_day(await party.wait_for("ready"))
    await phone.open(launch_url(world, party.people[1], party.id))
    before = await words.inner_text()
    await phone.tap("Cy")
    await expect(phone.tab.locator(".line.vote")).to_be_attached()
    assert await words.inner_text() == before
