"""My panel in the group, and playing from the private chat alone."""

import asyncio

import pytest

from bot.emulator import Fault
from bot.playground.actors import buttons_for
from tests.games import FOURTEEN
from tests.world import glance, offers, settle, tap_each


async def night_of_a_robber(world, **settings):
    await world.start(ONUW_NIGHT_SECONDS=30, **settings)
    party = await world.lobby(3, cards=["robber", "werewolf", "villager"])
    return party, party.people[0], await party.deal()


async def day_of_four(world):
    party = await (await world.start()).lobby(4, cards=["werewolf", "robber"])
    await party.deal()
    return party, await party.wait_for("ready")


def labels(message, verb):
    return {button.text for button in buttons_for(message, verb)}


def sent_to_the_group(world):
    sends = (call.params for call in world.telegram.calls if call.method == "sendMessage")
    return [params for params in sends if "ephemeral_message_parameters" in params]


async def leads_to_private(tap):
    await tap.answer()
    return bool(tap.url and tap.url.endswith("?start=panel"))


@pytest.mark.parametrize("taps_name_chat", [True, False])
async def test_a_whole_game_is_played_on_the_panel(world, taps_name_chat):
    world.telegram.ephemeral.taps_name_chat = taps_name_chat
    party, ana, night = await night_of_a_robber(world)
    assert "Only you" in await tap_each(night, ana, "My panel")
    (panel,) = world.group.ephemeral
    assert (panel.receiver, "You are the Robber" in panel.text) == (ana, True)
    assert labels(panel, "pick") == {"Ben", "Cy"}
    (send,) = sent_to_the_group(world)
    assert not any(word in str(send) for word in ("Robber", "Ben", "pick"))

    assert "My card" in await tap_each(panel, ana, "Ben")
    await tap_each(panel, ana, "My card")
    assert ("Werewolf" in panel.text, labels(panel, "pick")) == (True, set())

    day = await party.wait_for("ready")
    await settle()
    await tap_each(panel, ana, "Seer", "Cy", "Villager")
    assert "🔮 Ana: Seer. Cy is a Villager." in day.text.splitlines()
    vote = await party.play_day(day)
    await settle()
    assert labels(panel, "vote") == {"Ben", "Cy"}
    await party.play_vote(vote)
    await settle()
    assert world.group.ephemeral == []


async def test_whole_stories_are_told_a_step_at_a_time(world):
    party, day = await day_of_four(world)
    stories = [
        ("Seer", "Center 1", "Center 3", "Villager", "Werewolf"),
        ("Troublemaker", "Ana", "Cy"),
        ("Werewolf", "Werewolf", "Nobody", "Center 2", "Robber"),
    ]
    for person, story in zip(party.people, stories, strict=False):
        assert "on the board" in await tap_each(await party.panel(day, person), person, *story)
    assert {
        "🔮 Ana: Seer. Center 1 is a Villager. Center 3 is a Werewolf.",
        "🔀 Ben: Troublemaker. Swapped Ana and Cy.",
        "🐺 Cy: Werewolf. Woke alone. Center 2 is the Robber.",
        "🤐 Nothing yet from Dee.",
    } <= set(day.text.splitlines())


async def test_the_panel_has_the_board_and_asks_for_no_role_once_one_is_claimed(world):
    party, day = await day_of_four(world)
    ana, ben, *_ = party.people
    day.reply(ben, "I'm the seer")
    await settle()
    panel = await party.panel(day, ana)
    assert "Ben: Seer." in panel.text
    await tap_each(panel, ana, "Villager")
    await asyncio.sleep(200)
    await tap_each(panel, ana, "What I saw")
    assert {"🔮 Ben: Seer.", "🏡 Ana: Villager."} <= set(panel.text.splitlines())
    assert ("Which card" in panel.text, labels(panel, "tell")) == (False, set())


async def test_an_answer_that_comes_late_is_still_for_its_own_question(world):
    party, day = await day_of_four(world)
    ana = party.people[0]
    panel = await party.panel(day, ana)
    await tap_each(panel, ana, "Seer", "Ben")
    await asyncio.sleep(61)
    await world.stop()
    werewolf = panel.button("Werewolf").data
    await world.start()
    await panel.tap_data(ana, werewolf).answer()
    await settle()
    story = (await party.state()).standing_claims["p1"]
    assert (story.role, story.details) == ("seer", (("look", ("p2",), "werewolf"),))


async def test_a_role_keeps_its_typed_story_and_the_board_shows_a_change_or_a_retreat(world):
    party, day = await day_of_four(world)
    ana = party.people[0]

    def line():
        return next(each for each in day.text.splitlines() if "Ana: " in each or "↩️" in each)

    world.group.say(ana, world.from_menu("/claim seer Ben werewolf"))
    await settle()
    panel = await party.panel(day, ana)
    await tap_each(panel, ana, "Own story", "Seer")
    assert line() == "🔮 Ana: Seer. Ben is a Werewolf."
    await tap_each(panel, ana, "Cy", "Werewolf")
    assert line().endswith("Cy is a Werewolf. ✏️ The story has changed.")
    await tap_each(panel, ana, "Own story", "Villager")
    assert line().endswith("Villager. ✏️ Changed from the Seer.")
    await party.menu(day, ana, "Withdraw")
    assert line() == "↩️ Ana no longer claims to be a Villager."


async def test_a_mark_is_added_to_a_claim(world):
    cards, center = ("seer", "villager", "werewolf"), ("vampire", "robber", "troublemaker")
    party = await (await world.start()).lobby(3, deck=[*cards, *center], cards=cards)
    day, ana = await party.play_night(), party.people[0]
    panel = await party.panel(day, ana)
    assert not panel.has_button("My mark")
    await tap_each(panel, ana, "Villager", "Own story", "My mark", "the Mark of Love", "Ben")
    assert "🏡 Ana: Villager. I'm in love with Ben." in day.text.splitlines()


async def test_at_fourteen_every_panel_answers_every_tap_at_once_and_dawn_is_not_late(world):
    world.telegram.pacing, world.telegram.ephemeral.paced = True, False
    await world.start(ONUW_SEND_RATE=30, ONUW_NIGHT_SECONDS=30)
    party = await world.lobby([world.telegram.user(name) for name in FOURTEEN])
    night = await party.deal()
    dawn = (await party.state()).clock.ends_at
    panels = await asyncio.gather(*(party.panel(night, person) for person in party.people))
    await party.wait_for("ready")
    assert world.clock.now() - dawn < 100
    await glance()

    async def tell(person, panel):
        for step in range(3):
            before = panel.text
            button = buttons_for(panel, "tell")[0] if step else panel.button("🔮 Seer")
            await panel.tap_data(person, button.data).answer()
            await glance()
            assert panel.text != before

    await asyncio.gather(*map(tell, party.people, panels))
    assert len((await party.state()).standing_claims) == 14


async def test_a_panel_is_drawn_again_only_for_its_owner_and_for_a_new_phase(world):
    party, day = await day_of_four(world)
    ana, *others = party.people
    panel = await party.panel(day, ana)
    edits = panel.edits
    for person in others:
        await tap_each(day, person, "Bluff", "Say it")
    assert panel.edits == edits


async def test_a_panel_follows_the_game_through_a_restart(world):
    party, ana, night = await night_of_a_robber(world)
    panel = await party.panel(night, ana)
    await world.crash()
    await world.start()
    day = await party.wait_for("ready")
    await settle()
    assert panel.text.startswith("☀️ Day")
    await party.play_vote(await party.play_day(day))
    await settle()
    assert world.group.ephemeral == []


async def test_a_second_tap_brings_the_panel_down_even_if_the_first_has_vanished(world):
    _, ana, night = await night_of_a_robber(world)
    for vanishes in (False, True, False):
        await tap_each(night, ana, "My panel")
        (panel,) = world.group.ephemeral
        assert "You are the Robber" in panel.text
        if vanishes:
            panel.vanish()


async def test_a_server_that_ignores_the_parameter_posts_nothing_secret(world):
    world.telegram.ephemeral.supported = False
    party, _, night = await night_of_a_robber(world)
    before = len(world.telegram.calls)
    taps = [night.tap(person, "My panel") for person in party.people]
    for tap, card in zip(taps, ("Robber", "Werewolf", "Villager"), strict=True):
        assert card in await tap.answer()
    await settle()

    calls = [call for call in world.telegram.calls[before:] if "chat_id" in call.params]
    assert [call.method for call in calls] == ["sendMessage", "deleteMessage"]
    assert not any(card in str(calls[0].params) for card in ("Robber", "Werewolf", "Villager"))
    assert (world.group.messages[-1], night.edits) == (night, 0)


async def test_after_a_429_the_button_leads_to_the_private_chat_for_ten_minutes(world):
    party, ana, night = await night_of_a_robber(world, ONUW_DAY_SECONDS=900)
    world.telegram.inject(Fault(method="sendMessage", status=429, retry_after=3, times=1))
    for _ in range(2):
        assert await leads_to_private(night.tap(ana, "My panel"))
    assert len(sent_to_the_group(world)) == 1
    private = world.telegram.private(ana)
    panel = await world.reply_to(ana, "/start panel", private)
    await tap_each(panel, ana, "Show")
    assert "You are the Robber" in panel.text

    await asyncio.sleep(590)
    day = await party.wait_for("ready")
    assert await leads_to_private(day.tap(ana, "My panel"))
    await asyncio.sleep(10)
    assert "You went to bed" in (await party.panel(day, ana)).text


async def test_a_step_that_cannot_be_drawn_goes_on_in_the_private_chat(world):
    party, day = await day_of_four(world)
    ana = party.people[0]
    panel = await party.panel(day, ana)
    world.telegram.inject(Fault(method="editEphemeralMessageText", status=429, times=1))
    await tap_each(panel, ana, "Seer")
    assert await leads_to_private(panel.tap(ana, "Seer"))
    private = await world.reply_to(ana, "/start panel", world.telegram.private(ana))
    await tap_each(private, ana, "Show")
    assert "Which card did you look at?" in private.text


async def test_once_three_groups_have_had_a_429_no_group_tries_for_a_day(world):
    await world.start(ONUW_NIGHT_SECONDS=60)
    for number in range(4):
        party = await world.lobby(3, world.telegram.group(f"Group {number}"))
        night = await party.deal()
        if number < 3:
            world.telegram.inject(Fault(method="sendMessage", status=429, times=1))
        assert await leads_to_private(night.tap(party.people[0], "My panel"))
    assert len(sent_to_the_group(world)) == 3


async def private_day(world):
    await world.start(ONUW_NIGHT_SECONDS=30)
    party = await world.lobby(3, cards=["troublemaker"])
    ana = party.people[0]
    private = world.telegram.private(ana)
    await world.reply_to(ana, "/start", private)
    await party.deal()
    night = await private.wait_for_button("Show")
    assert "You chose Ben and Cy" in await tap_each(night, ana, "Show", "Ben", "Cy")
    day = await private.wait_for(offers("show"), 40, after=night)
    await tap_each(day, ana, "Show")
    return party, private, day


async def test_a_game_is_played_in_the_private_chat_which_gets_the_result(world):
    party, private, day = await private_day(world)
    ana = party.people[0]
    await tap_each(day, ana, "Truth", "Say it")
    assert "Ana: Troublemaker. Swapped Ben and Cy." in day.text
    assert "Ana: Seer." in (await world.reply_to(ana, "/claim I am the seer", private)).text
    await party.play_vote(await party.play_day(await party.wait_for("ready")))
    result = await private.wait_for_button("Replay")
    await settle()
    assert not result.has_button("Play again")
    assert [each for each in private.messages[2:] if each.buttons] == [result]


async def test_a_player_in_the_private_chat_hears_of_being_accused(world):
    party, private, _ = await private_day(world)
    await party.menu(await party.wait_for("ready"), party.people[1], "Accuse", "Ana")
    news = private.messages[-1]
    assert (news.text, news.silent) == ("Friends\n👉 Ben accuses Ana.", False)


async def test_a_confession_on_the_panel_asks_first(world):
    party, day = await day_of_four(world)
    ana = party.people[0]
    panel = await party.panel(day, ana)
    assert "Careful" in await tap_each(panel, ana, "Werewolf")
    assert (await party.state()).standing_claims == {}
    await tap_each(panel, ana, "Werewolf")
    assert (await party.state()).standing_claims["p1"].role == "werewolf"


async def test_the_panel_gives_no_deadline_that_others_can_move(world):
    party, day = await day_of_four(world)
    panel = await party.panel(day, party.people[0])
    assert ("The vote starts" in day.text, "The vote starts" in panel.text) == (True, False)


async def test_a_bystanders_tap_leaves_a_players_menu_open(world):
    party, day = await day_of_four(world)
    menu = await party.menu(day, party.people[2])
    await tap_each(menu, party.people[2], "Accuse")
    await tap_each(menu, world.stranger, "Ana")
    await settle()
    assert not menu.deleted
