"""A tap that was aimed at what stood there before does nothing, and the final asks first."""

import asyncio

import pytest

from tests.world import glance, settle, tap_each

BOUNCE = 0.2


async def bounce(message, person, row, column):
    """Taps whatever is now at that place on the keyboard."""
    await asyncio.sleep(BOUNCE)
    return await message.tap_data(person, message.keyboard[row][column].data).answer()


def place_of(message, label):
    button = message.button(label)
    return next((n, row.index(button)) for n, row in enumerate(message.keyboard) if button in row)


async def test_the_second_tap_of_deal_does_not_pass_the_night(world):
    party = await (await world.start(ONUW_NIGHT_SECONDS=30)).lobby(3, cards=["seer"])
    ana = party.people[0]
    await party.lobby.tap(ana, "Deal").answer()
    night = await party.wait_for("pick")
    assert await bounce(night, ana, *place_of(night, "Skip"))
    assert (await party.state()).current_round.choices == {}
    await glance()
    assert "You pass" in await night.tap(ana, "Skip").answer()


async def test_the_second_tap_of_a_name_does_not_unseat_the_next_player(running):
    party = await running.lobby(4)
    ana = party.people[0]
    await party.menu(party.lobby, ana, "Unseat")
    menu = await party.wait_for("unseat")
    place = place_of(menu, "Ben")
    await menu.tap(ana, "Ben").answer()
    await bounce(menu, ana, *place)
    assert (await party.state()).players == ("p1", "p3", "p4")


async def test_the_second_tap_of_a_storys_last_step_changes_no_claim(running):
    party = await running.lobby(3)
    day, ana = await party.play_night(), party.people[0]
    panel = await party.panel(day, ana)
    await tap_each(panel, ana, "Seer", "Ben")
    await panel.tap(ana, "Werewolf").answer()
    await settle()
    await bounce(panel, ana, *place_of(panel, "Ready"))
    state = await party.state()
    assert (state.standing_claims["p1"].faces, state.ready) == (("werewolf",), ())


async def test_the_second_tap_of_a_card_does_not_take_it_out_again(running):
    party = await running.lobby(3)
    ana = party.people[0]
    await tap_each(party.lobby, ana, "Roles")
    editor = await party.wait_for("fit")
    place = place_of(editor, "➕ Hunter")
    await editor.tap(ana, "➕ Hunter").answer()
    await bounce(editor, ana, *place)
    assert "hunter" in (await party.state()).deck


@pytest.mark.parametrize("label", ["Add computer", "Pace", "Lock the deck and the pace"])
async def test_a_double_tap_under_more_does_what_one_tap_does(running, label):
    party = await running.lobby(1)
    [ana] = party.people
    menu = await party.menu(party.lobby, ana)
    place = place_of(menu, label)
    await menu.tap(ana, label).answer()
    after_one = await party.state()
    await bounce(menu, ana, *place)
    assert await party.state() == after_one


async def test_a_bounce_keeps_half_a_choice_and_two_quick_taps_make_a_whole_one(world):
    party = await (await world.start(ONUW_NIGHT_SECONDS=30)).lobby(3, cards=["troublemaker"])
    night, ana = await party.deal(), party.people[0]
    answers = [await night.tap(ana, name).answer() for name in ("Ben", "Ben", "Cy")]
    assert answers[0] == answers[1] == "First: Ben. Now tap the second."
    assert (await party.state()).current_round.choices["p1"] == ("p2", "p3")


async def test_one_persons_tap_never_swallows_anothers(running):
    party = await running.lobby(3)
    day = await party.play_night()
    await party.all_press(day, "extend")
    assert (await party.state()).clock.extensions == 3


@pytest.mark.parametrize("label", ["Stop the game", "Start the vote", "I must go"])
async def test_what_is_final_asks_first_and_a_bounce_is_no_answer(running, label):
    party = await running.lobby(3)
    day, ana = await party.play_night(), party.people[0]
    menu, before = await party.menu(day, ana), await party.state()
    for _ in range(4):
        assert "If you are sure" in await menu.tap(ana, label).answer()
        await asyncio.sleep(0.3)
    assert await party.state() == before
    await glance()
    await menu.tap(ana, label).answer()
    assert await party.state() != before


async def test_ones_own_name_among_the_absent_asks_first_too(running):
    party = await running.lobby(3)
    day = await party.play_night()
    assert "If you are sure" in await party.menu(day, party.people[1], "Who is away?", "Ben")
    assert (await party.state()).handed_over == ()


async def test_whoever_may_not_stop_the_game_is_told_so_at_once_and_typing_never_asks(running):
    party = await running.lobby(3)
    ana, ben, _ = party.people
    assert "Only Ana" in await party.menu(party.lobby, ben, "Stop the game")
    assert "Ana has stopped" in (await running.reply_to(ana, "/wstop")).text


async def test_fitting_the_deck_says_what_went(running):
    party = await running.lobby(4)
    ana = party.people[0]
    await running.reply_to(ana, "/roleadd witch, curator, sentinel, alpha wolf, mystic wolf")
    before = set((await party.state()).deck)
    await tap_each(party.lobby, ana, "Roles")
    answer = await tap_each(await party.wait_for("fit"), ana, "Fit the deck")
    gone = before - set((await party.state()).deck)
    assert gone
    assert all(card.replace("_", " ").title() in answer.replace("\xa0", " ") for card in gone)


async def test_a_new_host_is_asked_about_by_name(running):
    party = await running.lobby(3)
    answer = await party.menu(party.lobby, party.people[0], "New host", "Ben", "Cy")
    assert "If you are sure" in answer
    assert (await party.state()).lobby.host == "p1"
