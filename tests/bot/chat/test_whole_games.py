"""`onuw run` as its own process, from the lobby to the result."""

import asyncio
import json

import pytest

from engine import judge
from engine.night.actions import Answered, only
from tests.bot.failures.watching import switch_on
from tests.world import PATIENCE


@pytest.fixture(params=["sqlite", "redis"])
def store_settings(request):
    return {"REDIS_URL": request.getfixturevalue("redis_url")} if request.param == "redis" else {}


async def on_buttons(world, players):
    group = world.telegram.group(f"Table of {players}", admins=[world.admin])
    ana, *others = people = [world.telegram.user(p.name) for p in world.people[:players]]
    group.add_bot(by=ana)
    await (await group.wait_for_button("New game", timeout=40)).tap(ana, "New game").answer()
    party = await world.party(group, people)
    await switch_on(world, group, "early_dawn")
    for person in others:
        assert await party.lobby.tap(person, "Join").answer() == "You are in."
    return party, await party.play_vote()


async def typed(world):
    group, (ana, ben, cy) = world.group, world.people[:3]
    people = {person.name: person for person in (ana, ben, cy)}

    async def whisper(person, text):
        return (
            await world.reply_to(person, text, world.telegram.private(person), buttons=False)
        ).text

    await switch_on(world, group, "early_dawn")
    group.say(ana, ".ONWW")
    party = await world.party(group, [ana, ben, cy])
    group.say(ben, "wjoin")
    group.say(cy, f"/WJoin@{world.telegram.username}")
    for line in (".roleadd drunk", ".rolesrem V", ".deal"):
        group.say(ana, line)
    await party.wait_for("pick")
    for name, person in people.items():
        first, second = (other for other in people if other != name)
        card = (await whisper(person, "/act")).split(".")[0].split()[-1]
        answer = {"Seer": "1 3", "Troublemaker": f"{first}, {second}", "Drunk": "c2"}
        reply = await whisper(
            person, f".act {answer.get(card, 'skip' if card == 'Werewolf' else first.lower())}"
        )
        assert reply.startswith(("You chose", "You pass"))
    await party.wait_for("ready")
    group.say(ana, "/wvote")
    await party.wait_for("vote")
    for person, target in ((ana, "Ben"), (ben, "Cy"), (cy, "ben")):
        assert (await whisper(person, f"/wvote {target}")).startswith("You voted for")
    result = await party.wait_for("again")
    assert "the village turns on Ben." in result.text
    return party, result


async def test_games_of_three_and_ten_on_buttons_and_one_typed(world, store_settings):
    world.hear_everything()
    await world.spawn(ONUW_NIGHT_SECONDS=600, **store_settings)
    games = await asyncio.gather(on_buttons(world, 3), on_buttons(world, 10), typed(world))

    listed = {game["id"]: (game["chat_id"], game["phase"]) for game in await world.games()}
    assert listed == {party.id: (party.group.id, "finished") for party, _ in games}
    for party, result in games:
        replay = json.loads((await world.cli("replay", party.id, "--format", "json")).stdout)
        assert set(replay["votes"]) == {person.name for person in party.people}
        assert judge(replay)["winners"] == replay["winners"]
        state = await party.state()
        assert not [
            each for each in only(Answered, state.actions) if each.how in ("timed_out", "drawn")
        ]
        assert state.lobby.commitment in party.lobby.text
        assert state.lobby.seed in result.text
        assert (await world.stored(party.id)).head in result.text
    party, result = games[0]
    await party.press(result, party.people[0], "replay")
    await party.group.wait_for(lambda message: message.file, PATIENCE)
    assert f"https://t.me/{world.telegram.username}?startgroup" in world.output
    assert ("Redis" if store_settings else "SQLite") in world.output.splitlines()[0]


async def test_a_game_goes_on_after_a_restart_in_every_phase(world):
    running = await world.start(ONUW_NIGHT_SECONDS=5)

    async def restart():
        await running.stop()
        await running.start()

    party = await running.lobby(4)
    await restart()
    night = await party.deal()
    card = await party.secrets(night, party.people[1])
    await restart()
    assert await party.secrets(night, party.people[1]) == card
    day = await party.play_night(night)
    await restart()
    vote = await party.play_day(day)
    await restart()
    await party.play_vote(vote)
    assert sum(each.from_bot for each in running.group.messages) == 5
