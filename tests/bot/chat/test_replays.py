"""Who gets a replay, and what follows a game in which nobody voted."""

import asyncio

from tests.world import settle


async def test_a_member_who_only_watched_can_step_through_the_game_in_private(running):
    party, eve = await running.lobby(3), running.stranger
    await party.play_vote()
    link, private = f"/start replay_{party.id}", running.telegram.private(eve)
    assert "no such game" in (await running.reply_to(eve, link, private)).text
    running.group.say(eve, "well played")
    stepper = await running.reply_to(eve, link, private)
    assert "Step 1 of" in stepper.text
    await stepper.tap(eve, "Next").answer()
    await running.telegram.until(lambda: "Step 2 of" in stepper.text)


async def test_last_games_shows_a_replay_that_was_posted_before(running):
    party = await running.lobby(3)
    ana = party.people[0]
    await (await party.play_vote()).tap(ana, "Replay").answer()
    await party.wait_for("verify")
    board = await running.reply_to(ana, "/stats", buttons="stats")
    await board.tap(ana, "Last games").answer()
    await settle()
    await board.tap(ana, "Replay 1").answer()
    assert "To bed go" in (await party.wait_for("verify", after=board)).text


async def test_new_game_keeps_the_seats_and_the_deck_after_nobody_voted(running):
    deck = ["werewolf", "werewolf", "seer", "hunter", "tanner", "villager"]
    party = await running.lobby(3, deck=deck)
    vote = await party.play_day()
    await asyncio.sleep(120)
    stop = await party.wait_for("new", after=vote)
    assert "Nobody voted" in stop.text
    assert "same seats and deck" in stop.text
    await stop.tap(party.people[0], "New game").answer()
    lobby = await party.wait_for("deal", after=stop)
    assert all(word in lobby.text for word in ("Ana", "Ben", "Cy", "Hunter", "Tanner"))
    assert "away" not in lobby.text
