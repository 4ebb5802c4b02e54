import asyncio

from engine.game import commands as cmd
from engine.game.ended import ended_view
from engine.rulesets import NEWEST
from eventstore.scores.feed import summarize
from tests.games import Table
from tests.world import settle, tap_each


async def test_the_day_ends_soon_after_two_thirds_are_ready_unless_the_rest_ask_for_time(running):
    party = await running.lobby(6)
    day = await party.play_night()
    await party.all_press(day, "ready", people=party.people[:3])
    await asyncio.sleep(31)
    assert (await party.state()).phase == "day"
    await party.press(day, party.people[3], "ready")
    await asyncio.sleep(20)
    assert "Most of you are ready" in day.text
    assert "only the others" in await party.press(day, party.people[0], "extend")
    await party.press(day, party.people[5], "extend")
    await party.press(day, party.people[4], "ready")
    await asyncio.sleep(68)
    assert (await party.state()).phase == "day"
    await asyncio.sleep(4)
    assert (await party.state()).phase == "vote"


async def test_a_player_who_must_go_leaves_the_vote_to_a_silent_computer(running):
    party = await running.lobby(3, cards=["werewolf"])
    ana, ben, cy = party.people
    day = await party.play_night()
    assert "A computer will vote" in await party.menu(day, ana, "I must go", "I must go")
    await party.all_press(day, "ready", people=[ben, cy])
    vote = await party.wait_for("vote")
    await vote.tap(ben, "Cy").answer()
    await vote.tap(cy, "Ben").answer()
    result = await party.wait_for("again")
    game = ended_view(await party.state())
    assert ("p1" in game.votes, game.claims, game.handed_over) == (True, (), ("p1",))
    assert "Ana had gone" in (await running.cli("replay", party.id)).stdout
    assert (await running.cli("audit", party.id)).returncode == 0
    await result.tap(cy, "Play again").answer()
    lobby = await party.wait_for("deal", after=result)
    assert all(words in lobby.text for words in ("Ben taps Deal", "Ana seemed to be away"))


async def test_the_host_hands_over_only_a_silent_player_who_does_not_object(running):
    party = await running.lobby(5)
    ana, ben, cy, dee, _ = party.people
    day = await party.play_night()
    await tap_each(day, ben, "Bluff", "Say it")
    await party.menu(day, ana, "Who is away?")
    menu = await party.wait_for("away")
    assert "taken part" in await menu.tap(ana, "Ben").answer()
    assert "Only Ana" in await menu.tap(ben, "Cy").answer()
    await menu.tap(ana, "Cy").answer()
    call = await party.wait_for("stay")
    assert cy in running.group.notified(after=menu)
    await menu.tap(ana, "Dee").answer()
    await asyncio.sleep(29)
    await call.tap(cy, "I am here").answer()
    await settle()
    assert (call.deleted, (await party.state()).handed_over) == (True, ())
    await asyncio.sleep(3)
    assert (await party.state()).handed_over == ("p4",)
    await party.press(day, dee, "ready")
    assert (await party.state()).handed_over == ()


def test_a_seat_that_was_handed_over_counts_as_played_and_not_won():
    table = Table(deck=NEWEST.from_keys("WWSRTV"))
    table.deal()
    while table.state.phase != "vote":
        table.run_out_the_clock()
    for player in table.state.players:
        table.send(cmd.HandOver, player=player, target=player)
    for player, target in (("p1", "p2"), ("p2", "p3"), ("p3", "p1")):
        table.send(cmd.Vote, player=player, target=target, motive={"kind": "hunch"})
    table.run_out_the_clock()
    assert table.state.outcome.winners
    assert [result.won for result in summarize(table.game).results.values()] == [False] * 3


async def test_the_vote_rings_everyone_but_those_who_have_gone(running):
    party = await running.lobby(8)
    day, game = await party.play_night(), await running.stored(party.id)
    by_alias = {game.record.alias_of(person.id): person for person in party.people}
    first, *party.people, last = (by_alias[alias] for alias in game.state.players)
    for person in (first, last):
        running.group.say(person, "/away")
    await settle()
    since = running.group.say(first, "Good night")
    await party.play_day(day)
    await asyncio.sleep(21)
    assert set(running.group.notified(after=since)) == set(party.people)
