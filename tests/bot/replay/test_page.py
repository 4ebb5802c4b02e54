import pytest
import pytest_asyncio
from playwright.async_api import expect

from bot import locales
from bot.locales import LANGUAGES, Words, words
from bot.replay.page import page
from bot.screens.markup import isolated
from bot.screens.role_words import ROLE_WORDS
from bot.screens.roster import card_name
from engine.game import commands as cmd
from tests.bot.replay.tables import replayed, shifted, table_of, with_charms
from tests.games import NAMES, Table, random_game, random_table

pytestmark = pytest.mark.asyncio(loop_scope="module")

AWKWARD = ("<script>", "</script>", '"><img src=x>', "$title &amp;", "W" * 32, "محمد", *NAMES[:4])
PHONE = {"width": 390, "height": 760}
SMALL_PHONE = {"width": 320, "height": 568}


@pytest.fixture(scope="module")
def replay():
    games = (replayed(random_game(seed, names=AWKWARD)) for seed in range(100))
    return next(game for game in games if any(len(turn.ring) > 2 for turn in game.turns))


@pytest_asyncio.fixture(loop_scope="module")
async def visit(browser, tmp_path):
    """Opens a replay's page. The test fails if the page asks for anything or reports an error."""
    file, trouble, tabs = tmp_path / "replay.html", [], []

    async def new_tab(viewport=PHONE, **options):
        tab = await browser.new_page(viewport=viewport, has_touch=True, **options)
        tab.on("request", lambda sent: sent.url == file.as_uri() or trouble.append(sent.url))
        tab.on("pageerror", lambda error: trouble.append(error))
        tab.on("console", lambda message: trouble.append(message.text))
        return tab

    async def opened(replay, *viewport, **options):
        """A tab is slow to open, so a test's first one serves its later visits too."""
        if not tabs:
            tabs.append(await new_tab(*viewport, **options))
        file.write_bytes(page(replay))
        await tabs[0].goto(file.as_uri())
        return tabs[0]

    yield opened
    for tab in tabs:
        await tab.close()
    assert trouble == []


async def cards_on(tab):
    pairs = "ps => ps.map(p => [p.dataset.place, p.querySelector('.card').dataset.card])"
    return dict(await tab.locator(".place").evaluate_all(pairs))


async def signed(tab, sign):
    places = tab.locator(f".place:has(.token.{sign}:visible)")
    return set(await places.evaluate_all("places => places.map(place => place.dataset.place)"))


async def heading(tab):
    return await tab.locator("h2:visible").text_content()


async def swipe(tab, start, end):
    touch = await tab.context.new_cdp_session(tab)
    for kind, xs in (
        ("Start", [start]),
        ("Move", [(start + end) / 2]),
        ("Move", [end]),
        ("End", []),
    ):
        points = [{"x": x, "y": 200} for x in xs]
        await touch.send(
            "Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points}
        )


async def test_the_keys_step_through_the_night_and_the_cards_lie_where_the_model_says(
    visit, replay
):
    tab = await visit(replay)
    for turn in replay.turns:
        await tab.keyboard.press("ArrowRight")
        assert await heading(tab) == turn.heading
        assert await cards_on(tab) == turn.cards
        seen = {turn.cards[place] for place in await signed(tab, "seen")}
        assert seen == {look.card for look in turn.looks}
    await tab.keyboard.press("End")
    assert await heading(tab) == replay.headline
    assert await cards_on(tab) == replay.turns[-1].cards
    assert await signed(tab, "dead") == {c.place for c in replay.columns if c.dead}
    assert await signed(tab, "won") == {c.place for c in replay.columns if c.won}
    await tab.keyboard.press("Home")
    assert await cards_on(tab) == {c.place: c.place for c in replay.columns}


async def test_cards_go_the_way_that_the_words_say(visit):
    # For each card that moves: 1 if it has gone clockwise, which is to a seated player's left.
    drift = """() => {
        const cards = [...document.querySelectorAll(".seat .card")];
        const middle = document.querySelector(".stump .wood").getBoundingClientRect();
        const angles = () => cards.map((card) => card.getBoundingClientRect()).map((box) =>
            Math.atan2(box.y + box.height / 2 - middle.y - middle.height / 2,
                       box.x + box.width / 2 - middle.x - middle.width / 2));
        const before = angles();
        document.querySelector("#next").click();
        cards.forEach((card) => card.getAnimations().forEach((slide) => slide.finish()));
        return angles().map((to, at) => Math.sign(Math.sin(to - before[at]))).filter(Boolean);
    }"""
    for players, language in ((7, "en"), (14, "en"), (7, "fa")):
        for direction, sign in (("left", 1), ("right", -1)):
            tab = await visit(shifted(players, direction, language))
            assert await tab.evaluate(drift) == [sign] * (players - 1)
            assert await tab.locator(".line.move").count() == players - 1


async def test_tokens_of_any_kind_stay_on_their_seats_until_they_are_replaced(visit):
    async def tokens_after(key):
        await tab.keyboard.press(key)
        pairs = "ts => ts.map(t => [t.closest('.place').dataset.place, t.title])"
        return dict(await tab.locator(".token.thing:visible").evaluate_all(pairs))

    tab = await visit(with_charms(table_of(4)))
    assert await tokens_after("ArrowRight") == {"p1": "Bat", "p3": "Heart"}
    assert await tokens_after("End") == {"p1": "Heart", "p3": "Bat"}
    assert await tokens_after("Home") == {}
    tab = await visit(table_of(4))
    assert await tokens_after("End") == {"p1": "the Claw", "p2": "Shield"}


async def test_names_stay_text_and_fit_a_phone(visit, replay):
    tab = await visit(replay)
    assert sorted(await tab.locator(".seat .name").all_text_contents()) == sorted(AWKWARD)
    assert await tab.locator("script, img").count() == 1
    assert await tab.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    policy = await tab.locator("meta[http-equiv=Content-Security-Policy]").get_attribute("content")
    assert policy.startswith("default-src 'none';")
    assert "unsafe" not in policy


async def test_on_a_small_phone_the_table_and_the_step_are_above_the_controls(visit):
    in_view = """() => {
        const box = (selector) => document.querySelector(selector).getBoundingClientRect();
        const [table, story, controls] = [".board", ".caption", "nav"].map(box);
        return table.top >= 0 && table.bottom <= story.top && story.bottom <= controls.top
            && controls.bottom <= innerHeight && story.height >= 80
            && document.documentElement.scrollWidth === innerWidth;
    }"""
    for players in (3, 6, 10, 14):
        replay = table_of(players)
        tab = await visit(replay, SMALL_PHONE)
        await tab.keyboard.press("ArrowRight")
        assert await tab.evaluate(in_view), players
        await expect(tab.locator(".caption p").last).to_be_in_viewport(ratio=1)
        await tab.keyboard.press("End")
        assert await tab.evaluate(in_view), players
        assert await cards_on(tab) == replay.turns[-1].cards


async def test_each_roles_name_is_whole_words_within_its_card(visit):
    broken = """roles => roles.flatMap((role) => {
        const card = role.parentNode.getBoundingClientRect();
        return [...role.textContent.matchAll(/[^\\s\\p{sc=Han}-]+/gu)].filter((word) => {
            const range = new Range();
            range.setStart(role.firstChild, word.index);
            range.setEnd(role.firstChild, word.index + word[0].length);
            const ink = range.getBoundingClientRect();
            const lines = new Set([...range.getClientRects()].map((part) => part.top));
            return lines.size > 1 || ink.left < card.left || ink.right > card.right
                || ink.bottom > card.bottom + 3;
        }).map((word) => word[0]);
    })"""
    # The table's layout is set aside, so that every card is the smallest that shows a name.
    smallest = "places => places.forEach((place) => place.style.setProperty('--card', '54px'))"
    replay = table_of(14)
    every_role = tuple(
        replay.columns[0]._replace(place=card, dealt=card, voted_for=None) for card in ROLE_WORDS
    )
    for language in LANGUAGES:
        tab = await visit(replay._replace(columns=every_role, turns=(), language=language))
        await tab.emulate_media(reduced_motion="reduce")
        await tab.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")
        await tab.locator(".place").evaluate_all(smallest)
        assert await tab.locator(".role:visible").count() == len(ROLE_WORDS)
        assert await tab.locator(".role").evaluate_all(broken) == [], language


@pytest.mark.parametrize(("language", "onward"), [("en", (300, 100)), ("fa", (100, 300))])
async def test_taps_and_swipes_follow_the_direction_of_reading(
    visit, replay, monkeypatch, tmp_path, language, onward
):
    (tmp_path / "fa.po").touch()
    monkeypatch.setattr(locales, "FOLDER", tmp_path)
    monkeypatch.setattr("bot.replay.page.words", Words)
    tab = await visit(replay._replace(language=language))
    position = tab.locator("#position")
    await tab.tap("#next")
    await expect(position).to_have_value("1")
    await swipe(tab, *onward)
    await expect(position).to_have_value("2")
    await swipe(tab, *reversed(onward))
    await expect(position).to_have_value("1")
    await tab.click("#back")
    await expect(position).to_have_value("0")


async def test_play_runs_to_the_verdict_and_can_be_paused(visit, replay):
    tab = await visit(replay)
    await tab.clock.install(time=0)
    await tab.clock.pause_at(3600)
    await tab.keyboard.press("Space")
    await tab.get_by_role("button", name="Pause").click()
    await tab.clock.run_for(600_000)
    assert await heading(tab) == replay.turns[0].heading
    await tab.get_by_role("button", name="Play").click()
    await tab.clock.run_for(600_000)
    assert await heading(tab) == replay.headline
    assert await tab.get_attribute("#play", "aria-label") == "Play"


async def test_cards_slide_unless_motion_is_reduced_and_the_sky_follows_the_hour(visit, replay):
    tab = await visit(replay)
    slides_on = """key => {
        document.dispatchEvent(new KeyboardEvent("keydown", { key }));
        return [...document.querySelectorAll(".card")].flatMap((c) => c.getAnimations()).length;
    }"""
    sky = "getComputedStyle(document.body).getPropertyValue('--sky')"
    moved = sum(place != origin for place, origin in replay.turns[-1].cards.items())
    assert await tab.evaluate(slides_on, "End") == moved > 0
    day = await tab.evaluate(sky)
    await tab.emulate_media(reduced_motion="reduce")
    assert await tab.evaluate(slides_on, "Home") == 0
    assert await tab.evaluate(sky) != day


async def test_without_scripts_the_page_is_the_whole_story(visit, replay):
    tab = await visit(replay, java_script_enabled=False)
    text = await tab.inner_text("body")
    dealt = [f"{isolated(c.label)}: {card_name(words('en'), c.dealt)}" for c in replay.columns]
    night = [sentence for turn in replay.turns for sentence in turn.sentences]
    for line in (*dealt, *night, *replay.claims, *replay.tally, replay.headline, *replay.verdict):
        assert line in text
    assert await tab.locator("button:visible").count() == 0


async def test_a_stopped_game_says_so_even_before_the_deal(visit):
    for table in (Table(), random_table(0)):
        table.send(cmd.Stop, player="p1")
        tab = await visit(replayed(table))
        await tab.keyboard.press("End")
        assert await heading(tab) == "The game was stopped."
