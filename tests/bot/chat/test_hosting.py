import asyncio

import pytest

from bot.playground.actors import buttons_for
from engine.rulesets import NEWEST
from tests.world import glance, settle, tap_each


def crowd(world, count):
    return [*world.people, *(world.telegram.user(f"Guest{n}") for n in range(count))][:count]


async def test_a_full_table_gives_a_computers_seat_and_then_places_in_the_queue(running):
    *seated, last, kai, lee = crowd(running, 16)
    party = await running.lobby(seated)
    await party.add_computers(1)
    assert await party.lobby.tap(last, "Join").answer() == "You are in."
    assert "number 1" in await party.lobby.tap(kai, "Join").answer()
    assert "number 2" in (await running.reply_to(lee, "/wjoin")).text
    assert f"In the queue for a seat: {kai.name} and {lee.name}" in party.lobby.text
    assert "🤖" not in party.lobby.text
    await party.lobby.tap(last, "Leave").answer()
    assert "left the queue" in await party.lobby.tap(lee, "Leave").answer()
    await settle()
    assert kai.name in party.lobby.text
    assert "queue for a seat" not in party.lobby.text


async def test_notify_at_a_full_table_leads_to_a_seat(running):
    *seated, kai = crowd(running, 15)
    private = running.telegram.private(kai)
    await running.reply_to(kai, "/start", private)
    party = await running.lobby(seated)
    await running.reply_to(kai, "/notify")
    result = await party.play_vote()
    await result.tap(seated[1], "Play again").answer()
    await private.wait_for(lambda message: "you have a seat" in message.text)
    assert "will sit this one out" in (await party.wait_for("deal", after=result)).text


async def test_an_idler_does_not_come_back_through_the_queue_for_ever(running):
    ana, idler, *others, kai = crowd(running, 15)
    party, lobbies = await running.lobby([ana, idler, *others]), []
    await party.press(party.lobby, kai, "join")
    for _ in range(3):
        await party.deal()
        await party.wait_for("ready")
        vote = await running.reply_to(ana, "/wvote", buttons="vote")
        await party.all_press(vote, "vote", (1, 0), people=[ana, *others, kai])
        await asyncio.sleep(45)
        result = await party.wait_for("again")
        await party.press(result, ana, "again")
        party.since, party.lobby = result, await party.wait_for("deal", after=result)
        lobbies.append(party.lobby.text)
    assert f"{idler.name} will sit this one out" in lobbies[0]
    assert f"{idler.name} seemed to be away" in lobbies[2]


async def test_the_host_unseats_a_pest_locks_the_deck_and_hands_over(running):
    party = await running.lobby(4)
    ana, ben, cy, pest = party.people
    menu = await party.menu(party.lobby, pest)
    assert "Only Ana" in await tap_each(menu, pest, "Unseat", "Ben")
    await tap_each(menu, ana, "Dee", "Back")
    answer = await party.lobby.tap(pest, "Join").answer()
    assert "sit this game out. You are number 1 in the queue" in answer
    await party.press(menu, ana, "lock")
    for label in ("Pace", "Add computer"):
        assert "locked" in await tap_each(menu, ben, label)
    assert "locked" in (await running.reply_to(ben, "/roleadd hunter")).text
    assert "Hunter" in (await running.reply_to(running.admin, "/roleadd hunter")).text
    await glance()
    await tap_each(menu, ana, "New host", "Cy", "Cy")
    assert "Fit the deck" in await tap_each(party.lobby, cy, "Deal")
    await tap_each(party.lobby, cy, "Roles")
    await tap_each(await party.wait_for("fit"), cy, "Fit the deck")
    assert "dealt" in await party.lobby.tap(running.admin, "Deal").answer()


async def test_a_stop_says_who_and_keeps_the_seats_and_the_deck(running):
    party = await running.lobby(3)
    await running.reply_to(party.people[1], "/roleadd witch")
    await party.menu(party.lobby, running.admin, "Stop the game", "Stop the game")
    stopped = await party.wait_for("new")
    assert "Admin has stopped the game" in stopped.text
    await stopped.tap(party.people[1], "New game").answer()
    lobby = await party.wait_for("deal", after=stopped)
    assert all(words in lobby.text for words in ("Ben taps Deal", "Players: 3", "Witch", "6 cards"))


async def test_a_stop_at_a_full_table_keeps_the_seats_and_the_queue(running):
    *seated, kai = crowd(running, 15)
    party = await running.lobby(seated)
    await party.menu(await party.deal(), kai, "Next game")
    stopped = await running.reply_to(seated[0], "/wstop", buttons="new")
    await party.press(stopped, seated[0], "new")
    lobby = await party.wait_for("deal", after=stopped)
    assert f"In the queue for a seat: {kai.name}\n" in lobby.text
    assert "sit this one out" not in lobby.text


@pytest.mark.parametrize("anonymous", [False, True])
async def test_an_admin_with_no_seat_starts_the_vote(running, anonymous):
    await (await running.lobby(3)).play_night()
    await running.reply_to(running.admin, "/wvote", buttons="vote", anonymous=anonymous)


async def test_an_anonymous_admin_can_open_and_change_the_settings(running):
    menu = await running.reply_to(running.admin, "/settings", anonymous=True)
    assert "Saved" in await menu.tap_data(running.admin, "set::lone_wolf:0").answer()


@pytest.mark.parametrize("how", ["reply", "username", "mention", "leaves the group"])
async def test_every_way_to_point_at_a_player_frees_that_seat(running, how):
    ana, group = running.people[0], running.group
    ben = running.telegram.user("Ben", last_name="Hur", username="Big_Ben")
    party = await running.lobby([ana, ben])
    match how:
        case "reply":
            group.say(ben, "hello").reply(ana, "/wleave")
        case "username":
            group.say(ana, "/wleave @big_ben")
        case "mention":
            group.say(ana, "/wleave Ben Hur", mentions=[ben])
        case _:
            group.leave(ben)
    await settle()
    assert "Players: 1\nAna\n" in party.lobby.text


async def test_the_commands_of_other_bots_work_when_they_are_meant_for_this_one(running):
    ana, ben, cy = running.people[:3]
    running.group.say(ana, "/join")
    await settle()
    assert not any(message.from_bot for message in running.group.messages)
    assert "No game" in (await running.reply_to(ana, f"/join@{running.telegram.username}")).text
    party = await running.lobby([ana, ben])
    running.group.say(cy, "/join")
    running.group.say(ana, "/stop")
    assert "Ana, Ben, and Cy" in (await running.reply_to(cy, "/players")).text
    party.people.append(cy)
    await party.play_night()
    running.group.say(ben, "/extend")
    assert "Time left: 5 minutes 59" in (await running.reply_to(ben, "/time")).text


async def test_no_card_pages_its_popup(running):
    party = await running.lobby(3)
    for card in NEWEST.roles:
        answer = await party.lobby.tap_data(party.people[0], f"add:{party.id}:{card}").answer()
        assert "Tap again" not in answer
    assert set((await party.state()).deck) == set(NEWEST.roles)


async def test_fourteen_quick_changes_never_freeze_the_editor(world):
    world.telegram.pacing = True
    await world.start(ONUW_SEND_RATE=30)
    party = await world.lobby(3)
    ana, loop = party.people[0], asyncio.get_running_loop()
    await party.lobby.tap(ana, "Roles").answer()
    editor, changes = await party.wait_for("page"), 0
    for tab, count in (("Daybreak", 5), ("Bonus roles", 4), ("Vampire", 5)):
        asked = loop.time()
        await editor.tap_data(ana, editor.button(f"📁 {tab}").data).answer()
        await world.telegram.until(lambda: f"📂 {tab}" in repr(editor))  # noqa: B023
        assert loop.time() - asked < 2.5
        assert len(editor.keyboard) <= 10
        await glance()
        for add in buttons_for(editor, "add")[:count]:
            changes += 1
            assert f"Deck: {6 + changes} cards" in await editor.tap_data(ana, add.data).answer()
            await asyncio.sleep(1)
    await world.telegram.until(lambda: "20 cards" in editor.buttons[-1].text, timeout=12)
    await party.press(editor, ana, "done")
    await world.telegram.until(lambda: editor.deleted and "20 cards" in party.lobby.text, 15)
    assert not [call for call in world.telegram.calls if call.status == 429]


async def test_forgetme_asks_first_takes_no_name_and_empties_the_queue(running):
    party = await running.lobby(3)
    ben, zed = party.people[1], running.telegram.user("Zebediah", username="zeb")
    day = await party.play_night()
    await day.tap(zed, "Next game").answer()
    assert "alone" in (await running.reply_to(zed, "/forgetme Ana")).text
    question = await running.reply_to(zed, "/forgetme", buttons="forget")
    assert "somebody else" in await party.press(question, ben, "forget")
    menu = await party.menu(day, ben)
    assert "Zebediah" in menu.text
    assert "erased" in await party.press(question, zed, "forget")
    await settle()
    game = await running.stored(party.id)
    assert ("Zebediah" in menu.text, game.state.lobby.queue) == (False, ())
    assert "zeb" not in game.record.model_dump_json().lower()
