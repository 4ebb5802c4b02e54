from tests.world import glance


async def choose(world, menu, *labels):
    for label in labels:
        await world.group.wait_for(lambda m: m is menu and any(label in b.text for b in m.buttons))  # noqa: B023
        data = next(button.data for button in menu.buttons if label in button.text)
        answer = await menu.tap_data(world.admin, data).answer()
        await glance()
    return answer


async def test_only_admins_change_settings_and_a_game_keeps_those_it_was_dealt_with(running):
    party = await running.lobby(3)
    menu = await running.reply_to(party.people[0], "/settings")
    assert "Only an admin" in await menu.tap_data(party.people[0], "set::lone_wolf:0").answer()
    assert "no longer works" in await menu.tap_data(running.admin, "set::day_seconds:7").answer()
    await choose(running, menu, "lone wolf", "Drunk", "Day:", "24 hours")
    await running.telegram.until(lambda: "Day: 24 hours" in party.lobby.text)
    night = await party.deal()
    assert "next deal" in await choose(running, menu, "Day:", "3 minutes")
    assert "can give hints" in await choose(running, menu, "Early dawn")
    assert "24 hours" in (await party.wait_for("ready", after=night)).text
    dealt_with = (await party.state()).lobby.settings
    assert (dealt_with.lone_wolf, dealt_with.random_drunk, dealt_with.early_dawn) == (
        False,
        True,
        False,
    )
    await running.reply_to(running.admin, "/wstop")
    assert "Day: 3 minutes" in (await running.lobby(1)).lobby.text


async def test_a_lobby_opens_with_the_groups_usual_deck(running):
    party = await running.lobby(1)
    await running.reply_to(party.people[0], "/roleadd cursed")
    menu = await running.reply_to(running.admin, "/settings")
    await choose(running, menu, "Usual deck", "open game's deck")
    await running.reply_to(party.people[0], "/wstop")
    assert "Cursed" in (await running.lobby(1)).lobby.text


async def test_notify_stands_until_the_next_lobby_and_is_sent_once(running):
    ana, ben, cy = running.people[:3]
    await running.lobby(1)
    assert (await running.reply_to(ben, "/notify")).buttons[0].url.endswith("start=notify")
    for person in (ben, cy):
        await running.reply_to(person, "/start notify", running.telegram.private(person))
    await running.reply_to(cy, "/notify")
    await running.reply_to(cy, "/notify OFF")
    await running.stop()
    await running.start()

    def notices(person):
        return sum("open in Friends" in m.text for m in running.telegram.private(person).messages)

    for expected in (0, 1, 1):
        await running.reply_to(ana, "/wstop")
        assert (notices(ben), notices(cy)) == (expected, 0)
        await running.lobby(1)
