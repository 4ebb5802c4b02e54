"""Share: a picture to forward, and a replay on the web that its players control."""

import asyncio
import re

import aiohttp

from bot.playground.actors import buttons_for
from bot.sharing.links import DAYS
from tests.alone import Alone
from tests.world import PATIENCE, glance, offers

NAMES = ("Anastasia", "Benedict", "Beatrix")


async def ended(world):
    party = await world.lobby([world.telegram.user(name) for name in NAMES])
    result = await party.play_vote()
    await glance()
    return party, result


async def share(party, result, person):
    """The picture that they get, and the message with the link's controls if there is one."""
    tap = result.tap(person, "Share")
    await tap.answer(PATIENCE)
    chat = party.world.telegram.private(person)
    said = chat.say(person, "/start " + tap.url.partition("?start=")[2])
    picture = await chat.wait_for(lambda message: message.file, after=said, timeout=PATIENCE)
    await glance()
    return picture, next(filter(offers("unshare"), reversed(chat.messages)), None)


def link_in(picture):
    return re.search(r"http://\S+", picture.text)[0]


async def fetch(url):
    async with aiohttp.request("GET", url) as response:
        return response.status, response.headers, (await response.read()).decode(errors="replace")


async def named_at(url):
    _, _, page = await fetch(url)
    return [name for name in NAMES if name in page]


async def test_with_no_web_address_a_player_gets_the_picture_and_a_link_to_the_bot(running):
    party, result = await ended(running)
    picture, controls = await share(party, result, party.people[0])
    assert re.findall(r"https?://\S+", picture.text) == [
        f"https://t.me/{running.telegram.username}"
    ]
    assert (controls, (await running.stored(party.id)).record.link) == (None, None)
    assert "not in this game" in await result.tap(running.stranger, "Share").answer(PATIENCE)


async def test_the_others_are_initials_until_they_agree_and_any_of_them_can_revoke_it(serving):
    party, result = await ended(serving)
    first, second, third = party.people
    assert (await serving.stored(party.id)).record.link is None
    picture, controls = await share(party, result, first)
    link = link_in(picture)
    status, headers, page = await fetch(link)
    assert (status, headers["X-Robots-Tag"]) == (200, "noindex, nofollow")
    assert (await named_at(link), "B. 2" in page) == (["Anastasia"], True)
    assert not buttons_for(controls, "nameme")
    status, headers, _ = await fetch(re.search(r'og:image" content="(.*?)"', page)[1])
    assert (status, headers["Content-Type"]) == (200, "image/png")
    assert (await fetch(link[:-1]))[0] == 404

    picture, controls = await share(party, result, second)
    assert (link_in(picture), await named_at(link)) == (link, ["Anastasia"])
    await controls.tap(second, "Show my name").answer(PATIENCE)
    await serving.stop()
    await serving.start()
    await asyncio.sleep(1)
    assert await named_at(link) == ["Anastasia", "Benedict"]

    _, controls = await share(party, result, third)
    await controls.tap(third, "Take it off the web").answer(PATIENCE)
    assert [(await fetch(link + end))[0] for end in ("", ".png")] == [404, 404]
    picture, _ = await share(party, result, third)
    assert await named_at(link_in(picture)) == ["Beatrix"]
    assert (await fetch(link))[0] == 404


async def test_the_controls_show_what_has_become_of_the_link(serving):
    party, result = await ended(serving)
    people = party.people
    first, second, third = [(await share(party, result, person))[1] for person in people]

    async def after(controls, person, label):
        await controls.tap(person, label).answer(PATIENCE)
        await glance()
        verbs = [verb for verb in ("nameme", "unshare") if buttons_for(controls, verb)]
        return verbs, "not on the web" in controls.text

    assert await after(second, people[1], "Show my name") == (["unshare"], False)
    assert await after(first, people[0], "Take it off the web") == ([], True)
    assert await after(third, people[2], "Show my name") == ([], True)


async def test_erasing_any_player_takes_it_off_the_web(serving):
    party, result = await ended(serving)
    picture, _ = await share(party, result, party.people[0])
    assert (await fetch(link_in(picture)))[0] == 200
    await serving.forget(party.people[2])
    assert (await fetch(link_in(picture)))[0] == 404


async def test_blocking_its_chat_takes_it_off_the_web(serving):
    party, result = await ended(serving)
    picture, _ = await share(party, result, party.people[0])
    await serving.cli("block", "--", serving.group.id)
    await asyncio.sleep(5)
    assert (await fetch(link_in(picture)))[0] == 404


async def test_the_link_runs_out(serving):
    party, result = await ended(serving)
    picture, _ = await share(party, result, party.people[0])
    for seconds, status in ((DAYS * 86400 - 600, 200), (1200, 404)):
        await serving.stop()
        await asyncio.sleep(seconds)
        await serving.start()
        await asyncio.sleep(1)
        assert (await fetch(link_in(picture)))[0] == status


async def test_a_game_alone_is_shared_in_one_tap(serving):
    alone = Alone(serving)
    await alone.day()
    await glance()
    result = await alone.finish()
    await glance()
    await result.tap(alone.person, "Share").answer(PATIENCE)
    picture = await alone.group.wait_for(lambda each: each.file, after=result, timeout=PATIENCE)
    assert "Bolt" in (await fetch(link_in(picture)))[2]
