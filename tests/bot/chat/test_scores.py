import asyncio

from tests.world import settle

DECK = ["werewolf", "werewolf", "seer", "robber", "troublemaker", "villager"]
HOUR = 3600


async def play(world):
    """Ana, a wolf, claims to be the Seer. Cy robs Ben, the real one, who is voted out."""
    party = await world.lobby(3, deck=DECK, cards=["werewolf", "seer", "robber"])
    ana, ben, cy = party.people
    night = await party.deal()
    await night.tap(cy, "Ben").answer()
    day = await party.wait_for("ready")
    world.group.say(ana, "/claim seer")
    vote = await party.play_day(day)
    for voter, target in ((ana, "Ben"), (ben, "Cy"), (cy, "Ben")):
        await vote.tap(voter, target).answer()
    return await party.wait_for("again")


def recaps(group):
    return [message for message in group.messages if "sleeps at last" in message.text]


async def test_an_achievement_is_announced_in_the_result_the_first_time_only(running):
    first, second = await play(running), await play(running)
    assert "Sheep's clothing for Ana" in first.text
    assert "🎖" not in second.text
    ana = running.people[0]
    record = await running.reply_to(ana, "/stats", running.telegram.private(ana))
    assert "without drawing one vote. ×2" in record.text


async def test_buttons_switch_between_the_leaderboards_and_the_last_games(running):
    await play(running)
    ana = running.people[0]
    board = await running.reply_to(ana, "/stats")

    async def page(name):
        await board.tap(ana, name).answer()
        await settle()
        return board.text

    assert "🥇 Ana: 1 win in 1" in await page("Week")
    assert "This month" in await page("Month")
    assert "Werewolves: Ana" in await page("Last games")
    assert board.has_button("Replay 1")
    await running.stop()
    await asyncio.sleep(8 * 24 * HOUR)
    await running.start()
    assert "Nobody is on it yet" in await page("Week")
    assert "Ana: 1 win in 1" in await page("All time")


async def test_an_evening_gets_one_recap_across_restarts_and_it_names_nobody_erased(running):
    await play(running)
    await asyncio.sleep(20 * 60)
    await play(running)
    await asyncio.sleep(20 * 60)
    assert recaps(running.group) == []
    await running.stop()
    await asyncio.sleep(HOUR)
    await running.start()
    await running.forget(running.people[2], running.telegram.private(running.people[2]))
    await asyncio.sleep(60)
    await running.stop()
    await running.start()
    await asyncio.sleep(60)
    [recap] = recaps(running.group)
    assert "after 2 games" in recap.text
    assert "The crown goes to Ana, with 2 wins." in recap.text
    assert "Ana went to bed as the 🐺 Werewolf, swore to be the 🔮 Seer" in recap.text
    assert "Forgotten 1 traded cards with Ben" in recap.text
